const TOKEN = 'headrace-registry-token';

async function request(path, { headers, ...options } = {}) {
  const token = sessionStorage.getItem(TOKEN);
  const response = await fetch(`/nifi-registry-api${path}`, {
    ...options,
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
  });
  if (response.ok) return response;
  if (response.status === 401 && token) {
    sessionStorage.removeItem(TOKEN);
    location.reload();
  }
  throw new Error(await response.text());
}

export const getJson = async (path) => (await request(path)).json();
export const getText = async (path) => (await request(path)).text();
export const remove = (path, { revision }) => request(`${path}?version=${revision.version}`, { method: 'DELETE' });

export async function post(path, body, headers) {
  return (
    await request(path, { method: 'POST', body, headers: { 'content-type': 'application/json', ...headers } })
  ).json();
}

export const create = (path, entity) => post(path, JSON.stringify({ ...entity, revision: { version: 0 } }));

export const flowPath = (flow) => `/buckets/${flow.bucketIdentifier}/flows/${flow.identifier}`;

/** Headers carry bytes, one to a character. */
export const asBytes = (text) =>
  Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');

export async function logIn(name, password) {
  const headers = { authorization: `Basic ${btoa(asBytes(`${name}:${password}`))}` };
  sessionStorage.setItem(TOKEN, await (await request('/access/token/login', { method: 'POST', headers })).text());
}

export const hasSession = () => sessionStorage.getItem(TOKEN) !== null;

export async function logOut() {
  await request('/access/logout', { method: 'DELETE' });
  sessionStorage.removeItem(TOKEN);
}
