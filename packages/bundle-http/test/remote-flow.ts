const end = (id: string, type: string, groupId: string): object => ({ id, type, groupId });

/** A flow as NiFi exports it: `In` feeds the remote port `in`, or the remote port `out` feeds `Out`. */
export function remoteFlow(
  direction: 'send' | 'receive',
  url: string,
  port: object = {},
  transportProtocol = 'RAW',
): object {
  const sends = direction === 'send';
  const [ports, kind, name] = sends ? ['inputPorts', 'INPUT_PORT', 'in'] : ['outputPorts', 'OUTPUT_PORT', 'out'];
  const [local, remote] = [end('local', kind, 'root'), end('remote', `REMOTE_${kind}`, 'group')];
  const flowContents = {
    identifier: 'root',
    name: direction,
    [ports]: [{ identifier: 'local', name: sends ? 'In' : 'Out', type: kind }],
    remoteProcessGroups: [
      {
        identifier: 'group',
        targetUris: `${url}/nifi/`,
        transportProtocol,
        [ports]: [{ identifier: 'remote', name, targetId: 'of-another-instance', ...port }],
      },
    ],
    connections: [
      {
        identifier: 'link',
        source: sends ? local : remote,
        destination: sends ? remote : local,
        selectedRelationships: [''],
      },
    ],
  };
  return { flowContents };
}
