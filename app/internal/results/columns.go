package results

import (
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// scoreColumn is a row of the one table of scores. Every CSV file, JSON line and codebook takes its scores from
// that table, so a row that is added here appears in them all, after the columns that they had.
type scoreColumn struct {
	name string
	// label is its name for people in "tangram score", which leaves out a column without one.
	label   string
	meaning string
	// nested marks a value that is too large for a CSV cell, unless a table asks for it by name.
	nested bool
	// evenIfFailed marks a column that is filled when the call failed, too.
	evenIfFailed bool
	// ofWriting marks a column about the frame and form of a reply. People's answers have neither.
	ofWriting bool
	of        func(*Scores) value
}

var placementColumns = []scoreColumn{
	{
		name: "iou", label: "IoU",
		meaning: "exact IoU of the union of the answer's pieces with the truth's; 0 if it has none",
		of:      func(s *Scores) value { return number(s.Exact.IoU) },
	},
	{
		name: "raster_iou", label: "raster IoU",
		meaning: "the papers' IoU, on 512 x 512 with a dilation of 1 unless another was chosen",
		of: func(s *Scores) value {
			return number(score.RasterIoU(s.Answer.Item.Truth, s.Answer.Pieces, s.dilate))
		},
	},
	{
		name: "overlap", label: "overlap",
		meaning: "1 - area of the union / sum of the areas",
		of:      func(s *Scores) value { return optional(s.Exact.Overlap) },
	},
	{
		name: "mean_piece_iou", label: "mean piece IoU",
		meaning: "mean IoU of the pieces, against the stored tiling; a missing one counts 0",
		of:      func(s *Scores) value { return number(s.Exact.MeanPieceIoU) },
	},
	{
		name: "hausdorff", label: "Hausdorff",
		meaning: "the Hausdorff distance between the boundaries",
		of:      func(s *Scores) value { return optional(score.Hausdorff(s.Answer.Item.Truth, s.Answer.Pieces)) },
	},
	{
		name: "pieces", nested: true,
		meaning: "each piece's IoU and errors, against the stored tiling",
		of:      func(s *Scores) value { return nested(s.Exact.Pieces) },
	},
	{
		name: "solved", label: "solved",
		meaning: "iou at least 0.95 and overlap at most 0.02",
		of:      func(s *Scores) value { return boolean(s.Solved) },
	},
	{
		name:    "pos_error",
		meaning: "mean distance of the placed pieces from those of the stored tiling, in canvas units",
		of:      meanError(posError),
	},
	{
		name:    "angle_error",
		meaning: "their mean angle error against the stored tiling, in degrees",
		of:      meanError(angleError),
	},
	{
		name:    "size_error",
		meaning: "their mean relative size error against the stored tiling",
		of:      meanError(sizeError),
	},
	{
		name: "failures", label: "failures",
		meaning: "the names of what is wrong, against the stored tiling; a solved answer has none, and a near miss may",
		of:      func(s *Scores) value { return list(s.Failures.Names()) },
	},
	{
		name: "nearest", nested: true,
		meaning: "the valid tiling that the answer comes closest to, and each piece's errors against it",
		of:      ofNearest(nested[*Nearest]),
	},
	{
		name:    "nearest_mean_piece_iou",
		meaning: "mean IoU of the pieces, against the nearest valid tiling; only for two pieces or more",
		of:      ofNearest(func(n *Nearest) value { return number(n.MeanPieceIoU) }),
	},
	{
		name:    "nearest_pos_error",
		meaning: "pos_error, but against the nearest valid tiling; only for two pieces or more",
		of:      nearestMeanError(posError),
	},
	{
		name:    "nearest_angle_error",
		meaning: "angle_error, but against the nearest valid tiling; only for two pieces or more",
		of:      nearestMeanError(angleError),
	},
	{
		name:    "nearest_size_error",
		meaning: "size_error, but against the nearest valid tiling; only for two pieces or more",
		of:      nearestMeanError(sizeError),
	},
	{
		name: "drawn_iou", label: "drawn IoU", ofWriting: true,
		meaning: "for an answer in corners, the IoU of its shapes as they were drawn; 0 if it has none",
		of:      inCorners(func(s *Scores) value { return optional(s.Exact.DrawnIoU) }),
	},
	{
		name: "deformation", label: "deformation", ofWriting: true,
		meaning: "for an answer in corners, the mean over its pieces of 1 - the IoU of each with its drawn shape",
		of:      inCorners(meanError(Deformation)),
	},
	{
		name: "better_frame", ofWriting: true,
		meaning: "another frame in which the answer's numbers would gain at least 0.4 of IoU; it is scored as given",
		of:      ofBetterFrame(func(r *task.Reframed) value { return text(r.Frame) }),
	},
	{
		name: "better_frame_iou", ofWriting: true,
		meaning: "the IoU that it would have in that frame",
		of:      ofBetterFrame(func(r *task.Reframed) value { return number(r.IoU) }),
	},
	{
		name: "training_reward", label: "training reward",
		meaning: "mean piece IoU against the nearest valid tiling, times 1 - overlap; 0 if there are no pieces",
		of: func(s *Scores) value {
			if s.Answer.Item.Task == "" {
				return absent{}
			}
			return number(s.TrainingReward())
		},
	},
}

var questionColumns = []scoreColumn{
	{
		name: "right", evenIfFailed: true,
		meaning: "the right answer to a question",
		of:      func(s *Scores) value { return text(s.Answer.Item.Quiz.Right) },
	},
	{
		name: "said", evenIfFailed: true,
		meaning: "the answer that was given to a question",
		of:      func(s *Scores) value { return text(s.Answer.Said) },
	},
	{
		name: "correct", evenIfFailed: true,
		meaning: "whether the two agree",
		of: func(s *Scores) value {
			if !s.Answer.HasResult() {
				return null{}
			}
			return boolean(s.Solved)
		},
	},
	{
		name:    "paper_rule",
		meaning: `for a polygon question, whether the reply holds the right answer anywhere, as "12" holds 1`,
		of: func(s *Scores) value {
			if s.Answer.Item.Task != task.Polygons {
				return absent{}
			}
			return boolean(s.Answer.Mentions)
		},
	},
	{
		name: "judged", evenIfFailed: true,
		meaning: "whether a judge model read the reply",
		of:      func(s *Scores) value { return boolean(s.Answer.Judged) },
	},
	{
		name: "dropped", evenIfFailed: true,
		meaning: "whether the question has been dropped, which takes it out of reports",
		of:      func(s *Scores) value { return boolean(s.Answer.itemStatus == items.Dropped) },
	},
	{
		name: "category", evenIfFailed: true,
		meaning: "the question's category",
		of:      func(s *Scores) value { return text(s.Answer.Item.Quiz.Category) },
	},
}

func posError(p score.Piece) *float64   { return p.PosError }
func angleError(p score.Piece) *float64 { return p.AngleError }
func sizeError(p score.Piece) *float64  { return p.SizeError }

// Deformation is nil for a piece that is missing, or was not given as corners.
func Deformation(p score.Piece) *float64 { return p.Deformation }

func inCorners(of func(*Scores) value) func(*Scores) value {
	return func(s *Scores) value {
		if !s.Answer.By.InCorners() {
			return absent{}
		}
		return of(s)
	}
}

func ofBetterFrame(of func(*task.Reframed) value) func(*Scores) value {
	return func(s *Scores) value {
		if s.BetterFrame == nil {
			return absent{}
		}
		return of(s.BetterFrame)
	}
}

func nearestMeanError(of func(score.Piece) *float64) func(*Scores) value {
	return ofNearest(func(n *Nearest) value { return optional(MeanError(n.Pieces, of)) })
}

func meanError(of func(score.Piece) *float64) func(*Scores) value {
	return func(s *Scores) value { return optional(MeanError(s.Exact.Pieces, of)) }
}

func ofNearest(of func(*Nearest) value) func(*Scores) value {
	return func(s *Scores) value {
		if s.Nearest() == nil {
			return absent{}
		}
		return of(s.Nearest())
	}
}
