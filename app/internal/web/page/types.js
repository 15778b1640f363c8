// The types of what the server sends and takes. They repeat those in view.go and in the package study.

/** @typedef {[number, number]} Point */
/** @typedef {[Point, Point]} Segment */
/** @typedef {"large_triangle" | "medium_triangle" | "small_triangle" | "square" | "parallelogram"} Kind */

/**
 * A piece on the board or in the tray.
 * @typedef {{type: Kind, pos: Point, angle: number, size: number, flip: boolean, in_tray?: boolean}} Slot
 */
/** @typedef {{action: string, board: Slot[]}} Gesture */
/** @typedef {{kind: string, trial: number, try: number}} PageID */
/** @typedef {{row: number, field: string}} Fault */
/** @typedef {{snapping: boolean, zoom: boolean, step: number}} Aids */

/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} text
 * @property {"choice" | "likert" | "number" | "text"} type
 * @property {boolean} [required]
 * @property {string[]} [options]
 * @property {number} [points]
 */

/** @typedef {{field: string, label: string, text?: string}} Box */
/** @typedef {{kind: Kind, name: string, given?: string, shape?: Point[], boxes?: Box[]}} Row */
/** @typedef {{target: Point[], typed?: Point[], middle: Point}} Guide */
/** @typedef {{facts: string[], rows: Row[], guide?: Guide}} Form */
/** @typedef {{start: Slot[], free: number, aids: Aids, offset: number}} BoardPage */

/**
 * @typedef {object} Page
 * @property {PageID} id
 * @property {string} [title]
 * @property {string} [text]
 * @property {{label: string, act: string}[]} [buttons]
 * @property {string[]} [ticks]
 * @property {Question[]} [questions]
 * @property {string} [remark]
 * @property {Fault} [fault]
 * @property {BoardPage} [board]
 * @property {Form} [form]
 * @property {string} [condition]
 * @property {number} [trials]
 * @property {number} [warning]
 * @property {boolean} [canKeep]
 */

/** @typedef {{hint?: string, text: string, answers?: string[], options?: string[]}} Quiz */

/**
 * @typedef {object} Stimulus
 * @property {string} [picture] an image file, in base64
 * @property {Segment[]} [guides]
 * @property {Gesture[]} [gestures]
 * @property {Quiz} [quiz]
 * @property {number} [limit] in seconds
 * @property {number} [elapsed] in milliseconds
 */

/** @typedef {{code?: string, url?: string}} Exit */

/**
 * @typedef {object} View
 * @property {string} [token]
 * @property {number} [tab]
 * @property {string} [language]
 * @property {Record<string, string>} [words]
 * @property {number} [offset]
 * @property {string} [notice]
 * @property {Page} [page]
 * @property {Exit} [exit]
 * @property {Stimulus} [stimulus]
 */

/**
 * @typedef {object} Setup
 * @property {string} system
 * @property {string} browser
 * @property {string} pointer
 * @property {number} width
 * @property {number} height
 * @property {number} scale
 * @property {boolean} driven
 */

/**
 * @typedef {object} Act
 * @property {string} kind
 * @property {PageID} [page]
 * @property {number} [ms]
 * @property {boolean[]} [ticked]
 * @property {Setup} [setup]
 * @property {number} [cardPixels]
 * @property {string[]} [replies]
 * @property {number} [piece] counted from 1
 * @property {Slot} [pose]
 * @property {string} [action]
 * @property {Slot[]} [board]
 * @property {{zoom: number, centre: Point}} [view]
 * @property {string} [field]
 * @property {string} [text]
 * @property {string} [answer]
 * @property {string} [input]
 * @property {number} [pointerMoves]
 * @property {boolean} [pasted]
 * @property {number} [canvasPixels]
 * @property {number} [scale]
 */

/**
 * What a page can do with the session.
 * @typedef {object} Actions
 * @property {(act: Act) => void} note keeps an act until the next one that is sent
 * @property {(act: Act) => void} send
 * @property {(act: Act) => void} ask sends an act, and takes no more input until it is answered
 */

/**
 * A page on show.
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} [shown] is called once it is on the display
 * @property {(page: Page, wasAsked: boolean) => void} [update] follows the page after an answer that did not turn it
 * @property {() => void} [close] ends any gesture, and stops its timers
 */

export {};
