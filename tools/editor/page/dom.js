// Elements are made here and nowhere else, and never from markup, so no name can become anything but text.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} T
 * @param {T} made
 * @param {Attributes} attributes A function listens for the event of that name.
 * @param {Child[]} children
 */
function dress(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') made.addEventListener(name, value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? '' : String(value));
  }
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child != null && child !== false));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const element = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const shape = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * @param {string} name Its class.
 * @param {Child[]} children
 */
export const box = (name, ...children) => element('div', { class: name }, ...children);

/**
 * @param {string} name Its class.
 * @param {string} text
 */
export const label = (name, text) => element('span', { class: name }, text);

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {HTMLElement} T
 * @param {T} target
 * @param {Record<string, string | number>} properties
 */
export function styled(target, properties) {
  for (const [name, value] of Object.entries(properties)) target.style.setProperty(name, String(value));
  return target;
}

/**
 * @param {Attributes} attributes
 * @param {(string | [string, string])[]} options Each is a value, or that and its text.
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function menuOf(attributes, options, chosen, choose) {
  const select = element('select', attributes);
  select.onchange = () => choose(select.value);
  for (const option of options) {
    const [value, text] = typeof option === 'string' ? [option, option] : option;
    select.append(element('option', { value, selected: value === chosen }, text));
  }
  return select;
}

/**
 * Follows a pointer that has gone down, until it is let go or Escape is pressed.
 * @param {PointerEvent} down
 * @param {Element} owner
 * @param {(event: PointerEvent) => void} move
 * @param {(isDone: boolean) => void} [end]
 */
export function follow(down, owner, move, end) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const finish = (/** @type {boolean} */ isDone) => {
    listening.abort();
    end?.(isDone);
  };
  owner.setPointerCapture(down.pointerId);
  addEventListener('pointermove', move, options);
  addEventListener('pointerup', () => finish(true), options);
  addEventListener('pointercancel', () => finish(false), options);
  addEventListener('keydown', (event) => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    finish(false);
  }, options);
}
