import { randomUUID } from 'node:crypto';
import { Action, type Policy, type Tenant } from '../model.ts';
import type { Settings } from '../settings.ts';
import type { Store } from '../store/store.ts';
import { policies, tenants, tokens } from '../store/tables.ts';
import { TOP_RESOURCES } from './access-control.ts';
import { hashPassword, matchesPassword } from './credentials.ts';

const revision = { version: 0 };

/** Makes the configured user exist with every right, which is also the way back in after a lockout. */
export function ensureAdmin(store: Store, { identity, password }: NonNullable<Settings['admin']>): Promise<void> {
  return store.write(identity, async (tx) => {
    const existing = await tenants.find(tx, { kind: 'user', identity });
    let admin: Tenant = existing ?? { identifier: randomUUID(), kind: 'user', identity, members: [], revision };
    if (password && !(await matchesPassword(password.reveal(), admin.passwordHash))) {
      admin = { ...admin, passwordHash: await hashPassword(password.reveal()) };
      await tokens.delete(tx, { user_id: admin.identifier });
    }
    let changed = admin !== existing;
    await tenants.save(tx, admin);

    for (const resource of TOP_RESOURCES) {
      for (const action of Action.options) {
        const empty: Policy = { identifier: randomUUID(), resource, action, tenants: [], revision };
        const policy = (await policies.find(tx, { resource, action })) ?? empty;
        if (policy.tenants.includes(admin.identifier)) continue;
        await policies.save(tx, { ...policy, tenants: [...policy.tenants, admin.identifier] });
        changed = true;
      }
    }
    if (changed) await tx.audit(`Set up the administrator "${identity}" at start-up`);
  });
}
