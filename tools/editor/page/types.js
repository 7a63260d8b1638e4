// What the methods of docs/editor.md give.

/** @typedef {number[]} Vector */
/** @typedef {Vector[]} Axes X, Y and Z. */
/** @typedef {{low: Vector, high: Vector}} Box */
/** @typedef {{origin: Vector, axes: Axes, box: Box | null}} Place */
/** @typedef {Place & {path: string, type: string}} Marker */

/**
 * @typedef {object} Row
 * @property {string} path
 * @property {string} name
 * @property {string} type
 * @property {string | null} prefab
 * @property {boolean} enabled
 * @property {string | null} belongs_to
 * @property {number} children
 * @property {boolean} overridden
 */

/**
 * @typedef {object} Key
 * @property {string} name
 * @property {string} category
 * @property {string} form
 * @property {string[]} [choices]
 * @property {any} [default]
 * @property {any} [value]
 * @property {number} [length] Of a list that is too long to show.
 * @property {boolean} [own]
 * @property {boolean} [in_data]
 * @property {boolean} [editable]
 */

/** @typedef {Row & Place & {parent_axes: Axes, defined_at: string, part_of: string | null, keys: Key[]}} SceneNode */

/**
 * @typedef {object} Assets
 * @property {{file: string, bytes: number}[]} models
 * @property {{name: string, file: string, nodes: number, included: boolean}[]} prefabs
 * @property {{name: string, keys: object}[]} types
 * @property {string[]} templates
 */

/** @typedef {{name: string, keys: object, include?: string, height?: number}} Placeable */

/**
 * @typedef {object} State
 * @property {string} world
 * @property {number} revision
 * @property {{name: string, modified: boolean, conflict: boolean}[]} files
 * @property {boolean} modified
 * @property {boolean} recovered
 * @property {string | null} problem
 * @property {string} undo
 * @property {string} redo
 * @property {string[]} quests
 * @property {{stage: string, done: number, total: number} | null} cooking
 * @property {{seconds: number, cooked?: number, reused?: number, problem?: string} | null} cook
 * @property {number} cooked_revision
 * @property {number} stage It rises whenever the engine opens the world again.
 * @property {boolean} playing
 * @property {{device: string, software: boolean, pixels: number, quality: string, hour: number, weather: string}} view
 */

export {};
