// A language for tests: English with an accent on every letter, and a third longer.
import { type CompiledMessage, compileMessageOrThrow } from '@lingui/message-utils/compileMessage';

const PLAIN = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const ACCENTED = 'àƀçďèƒĝĥìĵķĺɱñòƥɋŕšţùṽŵẋýžÀßÇĎÈḞĜĤÌĴĶĹṀÑÒÞǪŔŠŢÙṼŴẊÝŽ';

export function inPseudoLanguage(message: string): CompiledMessage {
  let owed = 0;
  const stretch = (character: string) => {
    owed += 1;
    const accented = ACCENTED[PLAIN.indexOf(character)];
    if (!accented || owed < 3) return accented ?? character;
    owed -= 3;
    return accented + accented.toLowerCase();
  };
  return compileMessageOrThrow(message, (text) =>
    text.replace(/<\/?\d+\/?>|./g, (part) => (part.length > 1 ? part : stretch(part))),
  );
}
