// The style and the script of the trace page. The script only shows and hides: all text is in the page already.

export const STYLE = `
* { box-sizing: border-box }
body { margin: 0; height: 100vh; display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 2fr) minmax(26rem, 3fr);
  font: 14px/1.45 system-ui, sans-serif; color: #1e293b; background: #f8fafc }
header { grid-column: 1 / -1; padding: .7rem 1.2rem; background: #1e293b; color: #cbd5e1 }
h1 { display: inline; margin-right: 1rem; font-size: 1.1rem; color: white }
header p { margin: .2rem 0 0 }
header .error { color: #fca5a5 }
#diagram { overflow: auto; padding: 1rem; background: white; border-right: 1px solid #e2e8f0; text-align: center }
#diagram svg { max-width: 100%; min-width: calc(var(--width) * .6); height: auto }
#diagram .node { cursor: pointer }
#diagram:has(.on) :is(.node, .edge):not(.on) { opacity: .25 }
main { overflow: auto; padding: 0 1.2rem 2rem }
nav { position: sticky; top: 0; display: flex; gap: .8rem; align-items: center; padding: .8rem 0; background: #f8fafc; z-index: 1 }
nav input[type=search] { flex: 1; padding: .4rem .6rem; font: inherit; border: 1px solid #cbd5e1; border-radius: 6px }
button { font: inherit; padding: .3rem .6rem; border: 1px solid #2563eb; border-radius: 6px; background: #dbeafe; cursor: pointer }
.journey { margin-bottom: .8rem; padding: .5rem .7rem; background: white; border: 1px solid #e2e8f0; border-radius: 8px }
.branch { margin: .35rem 0 .35rem .5rem; padding-left: .6rem; border-left: 2px solid #cbd5e1 }
.filtered .branch, .filtered .journey { margin: 0; padding: 0; border: 0; background: none }
summary { padding: .15rem .3rem; border-radius: 4px; cursor: pointer; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
summary:hover, .chosen > summary { background: #dbeafe }
.route { padding: 0 .4rem; border-radius: 1rem; background: #e0f2fe; color: #075985; font-size: 12px }
.failed .route { background: #fee2e2; color: #991b1b }
.end { color: #92400e; font-size: 12px }
small { color: #5b6b80 }
.body { margin: .2rem 0 .6rem 1.3rem }
.body p { margin: .3rem 0 }
.body .error { color: #b91c1c }
table, pre { font: 12px/1.5 ui-monospace, monospace }
table { border-collapse: collapse }
td { padding: 0 .6rem 0 .3rem; vertical-align: top; overflow-wrap: anywhere }
.added { background: #dcfce7 } .changed { background: #fef3c7 } .removed { background: #fee2e2; text-decoration: line-through }
pre { max-height: 16rem; margin: .3rem 0; padding: .5rem; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; background: #f1f5f9; border-radius: 4px }
@media (max-width: 50rem) { body { display: block; height: auto } }
`;

export const SCRIPT = `
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const [hops, search, failures, clear] = [all('.hop'), one('#search'), one('#failures'), one('#clear')];
let place;

function light(ids) {
  for (const element of all('#diagram .on')) element.classList.remove('on');
  for (const id of ids) document.getElementById(id)?.classList.add('on');
}

function filter() {
  const text = search.value.toLowerCase();
  for (const hop of hops) {
    const isThere = !place || hop.dataset.at === place.id || hop.dataset.ends.split(' ').includes(place.id);
    hop.hidden = !isThere || (failures.checked && !hop.matches('.failed')) || !hop.textContent.toLowerCase().includes(text);
  }
  one('main').classList.toggle('filtered', Boolean(place || text || failures.checked));
  one('#none').hidden = hops.some((hop) => !hop.hidden);
  clear.hidden = !place;
  clear.textContent = place ? place.querySelector('title').textContent + ' ✕' : '';
  light(place ? [place.id] : []);
}

function choose(hop) {
  one('.chosen')?.classList.remove('chosen');
  hop.classList.add('chosen');
  const ids = [];
  for (let each = hop; each; each = document.getElementById('hop-' + each.dataset.parent)) ids.push(...each.dataset.way.split(' '));
  light(ids);
}

document.addEventListener('click', ({ target }) => {
  const [hop, node] = [target.closest('.hop'), target.closest('#diagram .node')];
  if (hop) return choose(hop);
  if (!target.closest('#diagram, #clear')) return;
  place = node === place ? undefined : node;
  filter();
});
document.addEventListener('input', filter);
`;
