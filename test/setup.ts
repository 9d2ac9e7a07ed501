import { UNKNOWN_SECRET } from '../packages/config/src/yaml/interpolator.ts';
import { forgetSecrets } from '../packages/sdk/src/secret.ts';

// Test files share a process, where one file's secrets would be masked in the next one's messages.
forgetSecrets(UNKNOWN_SECRET);
