import { getJson, hasSession, logOut } from './api.js';
import { browseView } from './browse-view.js';
import { askLogIn } from './dialogs.js';
import { button, h, notice } from './dom.js';
import { flowView } from './flow-view.js';
import { currentPlace, go } from './navigation.js';

const [search, account, container] = ['search', 'account', 'view'].map((id) => document.getElementById(id));
let view;
let latestRender = 0;

function accountControls({ identity, anonymous, loginSupported }) {
  if (anonymous) return [loginSupported ? button('Log in', askLogIn) : h('span', {}, 'Local, no login')];
  return [h('span', {}, identity), ...(hasSession() ? [button('Log out', () => logOut().then(() => go('#/')))] : [])];
}

async function currentView() {
  const user = await getJson('/access');
  account.replaceChildren(...accountControls(user));
  const place = currentPlace();
  return place.kind === 'flows' ? flowView(place) : browseView(user, place.id);
}

async function render() {
  const thisRender = ++latestRender;
  const next = await currentView().catch(({ message }) => ({ element: notice('This cannot be shown', message) }));
  if (thisRender !== latestRender) return;
  view = next;
  document.title = [view.title, 'Headrace Registry'].filter(Boolean).join(' · ');
  view.filter?.(search.value);
  container.replaceChildren(view.element);
}

search.oninput = () => (view?.filter ? view.filter(search.value) : (location.hash = '#/'));
addEventListener('hashchange', () => void render());
await render();
