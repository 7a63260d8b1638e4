import { box, element, styled } from './dom.js';

/**
 * @param {string} title
 * @param {string} suggestion
 * @param {string} verb
 * @returns {Promise<string | null>} Null if it is cancelled.
 */
export function askForName(title, suggestion, verb) {
  const input = element('input', { value: suggestion, required: true, maxlength: 64, spellcheck: 'false', 'aria-label': title });
  const cancel = element('button', { type: 'button', class: 'framed' }, 'Cancel');
  const dialog = element('dialog', {}, element('form', { method: 'dialog' },
    element('h2', {}, title), input, box('buttons', cancel, element('button', { class: 'primary', value: 'yes' }, verb))));
  cancel.onclick = () => dialog.close();
  document.body.append(dialog);
  dialog.showModal();
  input.select();
  return new Promise((resolve) => dialog.addEventListener('close', () => {
    dialog.remove();
    resolve(dialog.returnValue ? input.value.trim() : null);
  }));
}

/**
 * @param {MouseEvent} at
 * @param {HTMLElement[]} items
 */
export function showMenu(at, items) {
  const menu = element('div', { class: 'menu', popover: 'auto', role: 'menu' }, ...items);
  menu.onclick = () => menu.remove();
  menu.addEventListener('toggle', () => menu.matches(':popover-open') || menu.remove());
  document.body.append(menu);
  menu.showPopover();
  styled(menu, { left: `${at.clientX}px`, top: `${Math.min(at.clientY, innerHeight - menu.offsetHeight)}px` });
}
