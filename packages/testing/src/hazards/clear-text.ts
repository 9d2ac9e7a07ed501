import type { Configured, Plan } from '@headrace/engine';
import { SECRET_NAME } from '@headrace/flow/diff';
import { MASK, reveal, type Problem, type Secret } from '@headrace/sdk';

const URL_WITH_PASSWORD = /:\/\/[^\s/:@]*:[^\s/#$]+@|[?&;]password=[^\s&;#$]/i;
/** A property that is named like a secret may only say where to find one. */
const PATH = /^[$/]|\(.*\)/;

/** Secrets that stand in `source`, the text of the flow's file. One that a placeholder brought in does not. */
export function clearTextSecrets({ flow, processors, services, reportingTasks }: Plan, source: string): Problem[] {
  const isWritten = (value: string | Secret | null): boolean => {
    const text = reveal(value ?? '');
    if (text.trim() === '' || text === MASK || /[#$]\{/.test(text)) return false;
    return [text, JSON.stringify(text).slice(1, -1), text.replaceAll('&', '&amp;')].some((form) =>
      source.includes(form),
    );
  };
  const isSecret = ({ definition, spec }: Configured, name: string, value: string | Secret): boolean => {
    const declared = Object.values(definition?.properties ?? {}).find((property) => property.name === name);
    const isMarked = declared
      ? declared.sensitive
      : definition?.dynamic?.sensitive ||
        (definition?.dynamic?.kind === 'text' && SECRET_NAME.test(name) && !PATH.test(reveal(value)));
    return Boolean(isMarked) || spec.sensitive?.includes(name) === true || URL_WITH_PASSWORD.test(reveal(value));
  };
  const warning = { severity: 'warning', code: 'hazard', file: flow.origin } as const;
  const inProperties = [...processors, ...services, ...reportingTasks].flatMap((component) =>
    [...(component.settings?.properties ?? Object.entries(component.spec.properties))]
      .filter(([name, value]) => isWritten(value) && isSecret(component, name, value!))
      .map(([name]) => ({
        ...warning,
        ...component.spec.place,
        component: component.label,
        message: `"${name}" holds a secret in clear text. Use a sensitive parameter, or --set with env{VARIABLE}.`,
      })),
  );
  const inParameters = flow.parameterContexts
    .flatMap(({ parameters }) => parameters)
    .filter(
      ({ name, value, sensitive }) =>
        isWritten(value) && (sensitive || SECRET_NAME.test(name) || URL_WITH_PASSWORD.test(reveal(value!))),
    )
    .map(({ name }) => ({
      ...warning,
      message: `The parameter "${name}" holds a secret in clear text. Take its value from the environment or a provider.`,
    }));
  return [...inProperties, ...inParameters];
}
