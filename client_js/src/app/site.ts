// What the header says of the site.
import { computed, effect, signal, untracked } from '@preact/signals';
import { member, site } from '../net/membership';
import { connection } from '../net/session';

export function siteName(): string {
  return site.value?.name || 'Parlour';
}

export const isOrganiser = computed(() => member.value?.role === 'organiser');

/** How many reports wait for an organiser. It is 0 for everyone else. */
export const openReports = signal(0);

function setOpenReports(count: number): void {
  openReports.value = isOrganiser.peek() ? count : 0;
}

// The server tells only of changes, so each new socket asks once.
effect(() => {
  if (!isOrganiser.value) setOpenReports(0);
  else if (connection.link.value === 'up') {
    untracked(() => connection.request({ type: 'reports' })).then(
      ({ open }) => setOpenReports(open ?? 0),
      () => {},
    );
  }
});

connection.listen((message) => message.type === 'open_reports' && setOpenReports(message.open));
