// The server gives each code once. They are kept here, across pages, until the organiser is done
// with them, and never in the browser's storage, since the computer may be a shared one.
import { effect, signal } from '@preact/signals';
import { absolute } from '../../app/root';
import { token } from '../../net/identity';
import type { Card } from '../../wire/protocol';

/** Everyone in the roster that was last imported. */
export const rosterCards = signal<Card[] | null>(null);
/** That of the member who was last added, or given a new link. */
export const singleCard = signal<Card | null>(null);

export function signInLink({ code }: Card): string {
  return absolute(`sign-in#${code}`);
}

// Whoever uses this tab next must not find them.
token.subscribe(() => {
  rosterCards.value = singleCard.value = null;
});

effect(() => {
  if (!rosterCards.value?.some(({ code }) => code)) return;
  const askFirst = (event: Event) => event.preventDefault();
  addEventListener('beforeunload', askFirst);
  return () => removeEventListener('beforeunload', askFirst);
});
