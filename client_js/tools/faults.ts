// What can be wrong with a translation.
import { type CompiledMessage, compileMessageOrThrow } from '@lingui/message-utils/compileMessage';

type Choices = { [choice: string]: CompiledMessage | number | undefined };

interface Outline {
  /** Parameters, tags and the choices of each `select`. */
  parts: Set<string>;
  /** The forms of each `plural`. */
  plurals: string[][];
  /** The parameters whose value is printed in some form. */
  printed: Set<string>;
}

function outline(tokens: CompiledMessage, found: Outline, counted = ''): Outline {
  for (const token of tokens) {
    if (typeof token === 'string') {
      if (counted && token === '#') found.printed.add(counted);
      for (const [tag] of token.matchAll(/<\/?\d+\/?>/g)) found.parts.add(tag);
      continue;
    }
    const [name, type, format] = token;
    found.parts.add(`{${name}}`);
    if (type !== 'plural' && type !== 'select' && type !== 'selectordinal') {
      found.printed.add(name);
      continue;
    }
    const choices = Object.entries(format as Choices);
    if (type === 'plural') found.plurals.push(choices.map(([form]) => form));
    for (const [choice, text] of choices) {
      if (!Array.isArray(text)) continue;
      if (type === 'select') found.parts.add(`{${name}: ${choice}}`);
      outline(text, found, type === 'select' ? counted : name);
    }
  }
  return found;
}

function outlineOf(message: string): Outline {
  return outline(compileMessageOrThrow(message), {
    parts: new Set(),
    plurals: [],
    printed: new Set(),
  });
}

/** The forms that the counts from 1 to 200 take. Zero may read as `other` does. */
function formsOf(language: string): string[] {
  const rules = new Intl.PluralRules(language);
  return [...new Set(Array.from({ length: 200 }, (_, count) => rules.select(count + 1)))];
}

/** Null if `translation` will do. */
export function faultOf(english: string, translation: string, language: string): string | null {
  const { parts: wanted, printed } = outlineOf(english);
  let given: Outline;
  try {
    given = outlineOf(translation);
  } catch (error) {
    return `is not an ICU message: ${(error as Error).message}`;
  }
  const lost = [...wanted].filter((part) => !given.parts.has(part));
  if (lost.length) return `lacks ${lost.join(' ')}`;
  const added = [...given.parts].filter((part) => !wanted.has(part));
  if (added.length) return `has ${added.join(' ')}, which the English lacks`;
  const unsaid = [...printed].find((name) => !given.printed.has(name));
  if (unsaid) return `never shows {${unsaid}}`;
  const reversed = [...translation.matchAll(/<\/(\d+)>/g)].find(
    (close) => !translation.slice(0, close.index).includes(`<${close[1]}>`),
  );
  if (reversed) return `has ${reversed[0]} before its opening tag`;
  const forms = given.plurals.flatMap((has) => formsOf(language).filter((f) => !has.includes(f)));
  return forms.length ? `lacks the plural forms ${[...new Set(forms)].join(', ')}` : null;
}
