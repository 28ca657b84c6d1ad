// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { expect, test } from 'vitest';
import { bareText } from './bare-text.ts';

test.each([
  ['<p>Draw</p>', ['1: Draw']],
  ['<Button label="Close" kind="primary" />', ['1: Close']],
  ["toast('Your turn')", ['1: Your turn']],
  ['toast(`Waiting for ${name}`)', ['1: Waiting for']],
  ['<p title={t`Your turn`}>{t({ message: "Your turn" })} · {count}</p>', []],
  ['<Trans>Press <kbd>Esc</kbd> to <a href="x">leave</a></Trans>', []],
  ['<p><code>--host</code> <b translate={false}>Ada</b> Parlour</p>', []],
  ["new Error('No such seat')", []],
])('%s has the bare text %j', (source, found) => {
  expect(bareText(source, 'page.tsx')).toEqual(found);
});
