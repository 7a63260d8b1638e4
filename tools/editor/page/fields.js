// A control for each form of value.
import { box, element, label, menuOf } from './dom.js';
import { rounded } from './numbers.js';

/** @import { Editor } from './editor.js' */
/** @import { Key } from './types.js' */

/**
 * @typedef {object} Field
 * @property {Editor} editor
 * @property {Key} key
 * @property {any} value As it is written, or else the default.
 * @property {(change: (before: any) => unknown) => void} commit Null takes the key away.
 */

/** What a menu of realms gives for a quest that has no name yet. No name has a slash. */
export const newQuest = '/';

const numberText = (/** @type {number | undefined} */ value) => (value == null ? '' : `${rounded(value, 5)}`);

/**
 * A decimal comma does too.
 * @param {string} text
 */
function numberIn(text) {
  const value = Number(text.replace(',', '.').replace('−', '-'));
  if (!Number.isFinite(value)) throw new Error(`"${text}" is not a number`);
  return value;
}

/**
 * @param {Field} field
 * @param {string} text
 * @param {(text: string) => (before: any) => unknown} read It may throw.
 */
function textBox({ editor, key, commit }, text, read, name = key.name) {
  const input = element('input', { type: 'text', value: text, placeholder: 'none', spellcheck: 'false', 'aria-label': name });
  input.onchange = () => {
    try {
      commit(input.value.trim() === '' ? () => null : read(input.value));
    } catch (error) {
      editor.emit('failure', /** @type {Error} */ (error).message);
      input.value = text;
    }
  };
  input.onkeydown = (event) => {
    if (event.key === 'Escape') input.value = text;
    if (event.key === 'Escape' || event.key === 'Enter') input.blur();
  };
  return input;
}

/**
 * @param {Field} field
 * @param {(text: string) => unknown} parse
 * @param {string} text
 */
const wholeBox = (field, parse, text) => textBox(field, text, (typed) => {
  const value = parse(typed);
  return () => value;
});

/**
 * A box for each number. A change to one leaves the others of each selected node alone.
 * @param {Field} field
 * @param {string[]} names
 * @param {(value: any) => number[]} spread
 * @param {(lanes: number[]) => unknown} gather
 */
function lanes(field, names, spread = (value) => value, gather = (list) => list) {
  return box('lanes', ...names.map((name, index) => element('label', { class: `lane ${name}` }, label('axis', name),
    textBox(field, numberText(spread(field.value)?.[index]), (typed) => {
      const value = numberIn(typed);
      return (before) => gather((spread(before) ?? names.map(() => value)).with(index, value));
    }, `${field.key.name} ${name}`))));
}

/**
 * @param {Field} field
 * @param {(string | [string, string])[]} options
 */
function menu({ key, value, commit }, options, nothing = 'none') {
  const isListed = options.some((option) => [option].flat()[0] === value);
  const others = key.default == null ? [/** @type {[string, string]} */ (['', nothing])] : [];
  return menuOf({ 'aria-label': key.name }, [...others, ...(value == null || isListed ? [] : [value]), ...options], value ?? '',
    (chosen) => commit(() => chosen || null));
}

/** @param {Field} field */
function flag(field) {
  const { key, value, commit } = field;
  if (key.default == null) {
    return menuOf({ 'aria-label': key.name }, [['', 'automatic'], ['true', 'yes'], ['false', 'no']], `${value ?? ''}`,
      (chosen) => commit(() => (chosen ? chosen === 'true' : null)));
  }
  const input = element('input', { type: 'checkbox', checked: value, 'aria-label': key.name });
  input.onchange = () => commit(() => input.checked);
  return input;
}

/** @param {Field} field */
function colour(field) {
  // A canvas knows the names of colours.
  const pen = /** @type {CanvasRenderingContext2D} */ (element('canvas').getContext('2d'));
  pen.fillStyle = field.value;
  const swatch = element('input', { type: 'color', value: `${pen.fillStyle}`, 'aria-label': `${field.key.name} swatch` });
  swatch.onchange = () => field.commit(() => swatch.value);
  return box('lanes', swatch, text(field));
}

/** @param {Field} field */
const text = (field) => wholeBox(field, String, field.value ?? '');
/** @param {Field} field */
const number = (field) => wholeBox(field, numberIn, numberText(field.value));
/** @param {Field} field */
const list = (field) => wholeBox(field, (typed) => typed.split(/[\s,]+/).filter(Boolean).map(numberIn), [field.value ?? []].flat().map(numberText).join(', '));
const xyz = ['x', 'y', 'z'];

/** @type {Record<string, (field: Field) => HTMLElement>} */
const controls = {
  flag,
  colour,
  number,
  list,
  integer: number,
  unsigned: number,
  rotation: list,
  vector: (field) => (field.value.length === 3 ? lanes(field, xyz) : list(field)),
  triple: (field) => lanes(field, xyz),
  position: (field) => lanes(field, xyz),
  pair: (field) => lanes(field, field.key.name === 'area' ? ['x', 'z'] : ['from', 'to']),
  angles: (field) => lanes(field, xyz, (value) => (Array.isArray(value) ? value : [0, value, 0]), ([x, y, z]) => (x || z ? [x, y, z] : y)),
  scale: (field) => lanes(field, xyz, (value) => (Array.isArray(value) ? value : [value, value, value]),
    ([x, y, z]) => (x === y && y === z && x > 0 ? x : [x, y, z])),
  places: (field) => (field.key.length
    ? label('faint', `${field.key.length} copies`)
    : wholeBox(field, JSON.parse, field.value ? JSON.stringify(field.value) : '')),
  choice: (field) => menu(field, field.key.choices ?? []),
  model: (field) => menu(field, field.editor.assets.models.map(({ file }) => file)),
  template: (field) => menu(field, field.editor.assets.templates),
  membership: (field) => menu(field, [
    'exterior',
    'interior',
    ...field.editor.state.quests.map((name) => /** @type {[string, string]} */ ([name, `quest: ${name}`])),
    [newQuest, 'a new quest…'],
  ], 'inherited'),
};

/** @param {Field} field */
export const controlFor = (field) => (controls[field.key.form] ?? text)(field);
