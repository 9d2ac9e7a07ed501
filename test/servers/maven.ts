import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { toolPath } from './tools.ts';

export const DEPLOY_FILE = 'org.apache.maven.plugins:maven-deploy-plugin:3.1.1:deploy-file';
export const DEPENDENCY_GET = 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:get';

/**
 * Runs Maven in a folder, with `local` there as its local repository. It can reach only the installed plug-ins and the
 * repository called `loopback`, for which `token` is the password.
 */
export function mavenIn(cwd: string, token = ''): (...args: string[]) => Promise<{ stdout: string }> {
  writeFileSync(
    join(cwd, 'settings.xml'),
    `<settings>
      <localRepository>${cwd}/local</localRepository>
      <servers><server><id>loopback</id><username>token</username><password>${token}</password></server></servers>
      <mirrors><mirror><id>plugins</id><mirrorOf>*,!loopback</mirrorOf><url>file://${toolPath('maven-plugins')}</url></mirror></mirrors>
    </settings>`,
  );
  const env = { ...process.env, MAVEN_OPTS: '-XX:TieredStopAtLevel=1' };
  return (...args) =>
    promisify(execFile)('mvn', ['-B', '-q', '-s', 'settings.xml', '-gs', 'settings.xml', ...args], { cwd, env });
}
