/** Builds an element. Strings become text nodes, so users' text can never become markup. */
export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const button = (label, onclick, className = '') => h('button', { type: 'button', onclick, className }, label);

export const field = (label, control) => h('label', { className: 'field' }, h('span', {}, label), control);

export const plural = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const notice = (title, ...details) =>
  h('div', { className: 'notice' }, h('h2', {}, title), h('p', {}, ...details));

const UNITS = { year: 31_536e6, month: 2592e6, day: 864e5, hour: 36e5, minute: 6e4 };
const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });

export function time(timestamp) {
  const age = Date.now() - timestamp;
  const unit = Object.keys(UNITS).find((name) => age >= UNITS[name]);
  const date = new Date(timestamp);
  const text = unit ? relative.format(-Math.floor(age / UNITS[unit]), unit) : 'just now';
  return h('time', { dateTime: date.toISOString(), title: date.toLocaleString() }, text);
}

/** A form in a dialog. It closes when `submit` resolves, and shows the error if that fails. */
export function ask({ title, fields, action, danger, submit }) {
  const error = h('p', { className: 'error', role: 'alert' });
  const confirm = h('button', { className: danger ? 'danger solid' : 'primary' }, action);
  const actions = h(
    'div',
    { className: 'actions' },
    button('Cancel', () => dialog.close()),
    confirm,
  );
  const form = h('form', {}, h('h2', {}, title), fields, error, actions);
  const dialog = h('dialog', { onclose: () => dialog.remove() }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit(Object.fromEntries(new FormData(form)));
      dialog.close();
    } catch ({ message }) {
      error.textContent = message;
      confirm.disabled = false;
    }
  };
  document.body.append(dialog);
  dialog.showModal();
}
