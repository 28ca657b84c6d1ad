import { expect, test } from 'vitest';
import { afterChain, START } from './chain';
import { hintWithin } from './solver';

function hint(jumps: string) {
  const chain = jumps.split('-');
  return hintWithin(afterChain(START, chain), chain);
}

test.each(['c3-c5', 'c3-e3', 'c3-c1', 'c3-a3'])('after %s four moves still solve it', (jumps) => {
  expect(hint(jumps).move).toMatch(new RegExp(`^${jumps}`));
  expect(hint(jumps).message).toContain('in 4 moves');
});

test('jumps that lead nowhere are said to', () => {
  expect(hint('c3-c1-a3-c3-c5-e3-c3-a5').move).toBeNull();
});
