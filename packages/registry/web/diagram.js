import { getText } from './api.js';
import { button, h, notice } from './dom.js';

const ZOOM_STEP = 1.25;
const MARGIN = 24;

/** The server's drawing at `path`, fitted to its frame. Drag to move it; scroll with Ctrl, or pinch, to zoom. */
export function diagram(path) {
  const frame = h('div', { className: 'diagram', ariaBusy: 'true' });
  getText(path)
    .then(
      (text) => show(frame, new DOMParser().parseFromString(text, 'image/svg+xml').documentElement),
      ({ message }) => frame.append(notice('No diagram', message)),
    )
    .finally(() => (frame.ariaBusy = null));
  return frame;
}

function show(frame, svg) {
  const [width, height] = [svg.width.baseVal.value, svg.height.baseVal.value];
  let [x, y, scale] = [0, 0, 1];
  const place = () => (svg.style.transform = `translate(${x}px, ${y}px) scale(${scale})`);

  function fit() {
    const { clientWidth, clientHeight } = frame;
    scale = Math.min(1, (clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
    [x, y] = [(clientWidth - width * scale) / 2, (clientHeight - height * scale) / 2];
    place();
  }

  function zoom(factor, atX = frame.clientWidth / 2, atY = frame.clientHeight / 2) {
    [x, y, scale] = [atX - (atX - x) * factor, atY - (atY - y) * factor, scale * factor];
    place();
  }

  function move(dx, dy) {
    [x, y] = [x + dx, y + dy];
    place();
  }

  frame.onpointermove = (event) => event.buttons === 1 && move(event.movementX, event.movementY);
  frame.onwheel = (event) => {
    event.preventDefault();
    const { left, top } = frame.getBoundingClientRect();
    if (event.ctrlKey) zoom(Math.exp(-event.deltaY / 300), event.clientX - left, event.clientY - top);
    else move(-event.deltaX, -event.deltaY);
  };
  const named = (ariaLabel, control) => Object.assign(control, { ariaLabel });
  const controls = [
    named(
      'Zoom out',
      button('−', () => zoom(1 / ZOOM_STEP)),
    ),
    button('Fit', fit),
    named(
      'Zoom in',
      button('+', () => zoom(ZOOM_STEP)),
    ),
  ];
  frame.append(svg, h('div', { className: 'zoom' }, controls));
  new ResizeObserver(fit).observe(frame);
}
