import { xmlPieces } from '@headrace/records/xml';
import type { Content, Resource } from '@headrace/sdk';
import { ParseOption, xmlCleanupInputProvider, XmlDocument, XmlValidateError, XsdValidator } from 'libxml2-wasm';
import { xmlRegisterFsInputProviders } from 'libxml2-wasm/lib/nodejs.mjs';

export interface Xsd {
  /** Throws an error that says what is wrong. */
  check(content: Content): void;
  close(): void;
}

const option = ParseOption.XML_PARSE_NO_XXE | ParseOption.XML_PARSE_NONET | ParseOption.XML_PARSE_BIG_LINES;

export async function loadXsd(resource: Resource): Promise<Xsd> {
  const source = XmlDocument.fromBuffer(await resource.read(), { url: resource.location, option });
  let validator: XsdValidator;
  // Files can be read only now, for the schemas that this one includes.
  if (resource.kind === 'file') xmlRegisterFsInputProviders();
  try {
    validator = XsdValidator.fromDoc(source);
  } catch (cause) {
    source.dispose();
    throw new Error(`${resource.location} is not a valid XML Schema.`, { cause });
  } finally {
    xmlCleanupInputProvider();
  }
  return {
    check(content) {
      const text = [...xmlPieces(content)].join('');
      const document = XmlDocument.fromString(text, {
        encoding: 'utf-8',
        option: option | ParseOption.XML_PARSE_IGNORE_ENC | ParseOption.XML_PARSE_HUGE,
      });
      try {
        validator.validate(document);
      } catch (cause) {
        const first = cause instanceof XmlValidateError ? cause.details[0] : undefined;
        throw first ? new Error(`Line ${first.line}: ${first.message.trim()}`) : cause;
      } finally {
        document.dispose();
      }
    },
    close() {
      validator.dispose();
      source.dispose();
    },
  };
}
