// The middle of a trial or a lesson in which pieces are dragged.

/** @import {Actions, BoardPage, Page, Stimulus} from "./types.js" */
/** @import {WorkArea} from "./work.js" */
import { Board } from "./board.js";
import { takePointerMoves } from "./device.js";
import { make, tool } from "./dom.js";
import { Editor, isSameSlot } from "./editor.js";
import { FLIP, SIDE } from "./geometry.js";
import { BoardPainter, paintCanvas, Surface } from "./paint.js";
import { Pointer } from "./pointer.js";
import { Viewport } from "./viewport.js";
import { say } from "./words.js";

/** A piece's path is sampled about once a frame, in milliseconds. */
const SAMPLE_EVERY = 14;

/**
 * @param {Page & {board: BoardPage}} page
 * @param {Stimulus} stimulus
 * @param {HTMLImageElement | undefined} picture
 * @param {number} canvasSide
 * @param {Actions} actions
 * @returns {WorkArea}
 */
export function draggingArea(page, stimulus, picture, canvasSide, actions) {
  const { start, free, aids, offset } = page.board;
  const editor = new Editor(start, free, stimulus.gestures ?? []);
  if (start.length === 1) {
    editor.select(0);
  }
  const board = new Board(editor, new Viewport(canvasSide), aids, stimulus.guides ?? []);

  const isOverlay = page.condition === "overlay";
  const painter = new BoardPainter(board, isOverlay ? picture : undefined);
  const canvas = painter.surface.element;
  canvas.id = "board";
  canvas.tabIndex = 0;
  canvas.setAttribute("role", "application");
  canvas.setAttribute("aria-label", say("web.board"));
  const pointer = new Pointer(canvas, board, true);

  const target = isOverlay ? undefined : targetBeside(board, picture);
  if (target) {
    const drop = offset * canvasSide / SIDE;
    (drop > 0 ? canvas : target.element).style.marginTop = `${Math.round(Math.abs(drop))}px`;
    (drop > 0 ? target.element : canvas).style.marginBottom = `${Math.round(Math.abs(drop))}px`;
  }

  const isTrial = page.id.kind === "trial";
  const sample = isTrial ? sampler(editor, actions) : undefined;
  board.onChanged = () => {
    painter.paintSoon();
    sample?.(board.action !== "");
  };
  board.onGesture = (gesture) => {
    actions.send({ kind: "gesture", ...gesture, input: board.input, pointerMoves: takePointerMoves() });
  };
  board.onViewChanged = () => {
    const { zoom, centre } = board.viewport;
    painter.paintAll();
    target?.paint();
    actions.note({ kind: "view", view: { zoom, centre } });
  };
  if (isTrial) {
    pointer.onGrabbed = () => actions.note({ kind: "grab", piece: editor.selected + 1, pose: editor.piece });
  }

  const element = make("div", { class: "stage", dir: "ltr" }, target?.element, canvas);
  return { element, board, tools: toolsOf(board, canvas), focus: canvas };
}

/** @type {(board: Board, picture?: HTMLImageElement) => {element: HTMLCanvasElement, paint: () => void}} */
function targetBeside(board, picture) {
  const surface = new Surface(board.viewport.area, board.viewport.area);
  surface.element.id = "target";
  surface.element.setAttribute("role", "img");
  surface.element.setAttribute("aria-label", say("web.picture"));
  new Pointer(surface.element, board, false);

  const paint = () => paintCanvas(surface, board.viewport, picture);
  paint();
  return { element: surface.element, paint };
}

/**
 * Returns a function that notes where the selected piece is on its way.
 * @type {(editor: Editor, actions: Actions) => (isInGesture: boolean) => void}
 */
function sampler(editor, actions) {
  let noted = editor.board;
  let notedAt = 0;
  return (isInGesture) => {
    const { piece, selected } = editor;
    if (isInGesture && performance.now() - notedAt < SAMPLE_EVERY) {
      return;
    }
    if (isInGesture && piece && !isSameSlot(piece, noted[selected])) {
      notedAt = performance.now();
      actions.note({ kind: "sample", piece: selected + 1, pose: piece });
    }
    noted = editor.board;
  };
}

/**
 * Gives its words to a button that shows only a sign.
 * @type {(name: string, button: HTMLButtonElement) => HTMLButtonElement}
 */
function named(name, button) {
  button.setAttribute("aria-label", name);
  button.title = name;
  return button;
}

/** @type {(board: Board, canvas: HTMLCanvasElement) => HTMLElement[]} */
function toolsOf(board, canvas) {
  /** @type {(label: string, run: () => void) => HTMLButtonElement} */
  const boardTool = (label, run) => tool(label, () => {
    run();
    canvas.focus({ preventScroll: true });
  });

  const tools = [
    boardTool(say("undo"), () => board.travel("undo")),
    boardTool(say("redo"), () => board.travel("redo")),
  ];
  if (board.aids.zoom) {
    tools.push(
      named(say("web.zoom_in"), boardTool("+", () => board.zoom(1.25))),
      named(say("web.zoom_out"), boardTool("−", () => board.zoom(0.8))),
      named(say("fit"), boardTool("100%", () => board.changeView((view) => view.fit()))),
    );
  }
  if (board.editor.allows(FLIP)) {
    tools.push(boardTool(say("flip"), () => board.flip()));
  }
  return tools;
}
