// Who is signed in, and how the site is set up.
import { batch, computed, signal } from '@preact/signals';
import { stored } from '../ui/stored';
import type { Membership, SiteFrame } from '../wire/protocol';
import { hasMemberToken } from './identity';
import { connection } from './session';

/** Null for a guest, and until the first `welcome`. */
export const member = signal<Membership | null>(null);

const lastSeenSite = stored<SiteFrame | null>('site', null);
/** Until the `welcome` it is as at the last visit, so that the page need not change its face. */
export const site = signal(lastSeenSite.peek());

/** A guest on a closed site can only sign in. */
export const isShutOut = computed(() => !!site.value?.members_only && !member.value);

function setMember(news: Membership | null): void {
  member.value = news;
  hasMemberToken.value = !!news;
}

function setSite(news: SiteFrame): void {
  site.value = lastSeenSite.value = news;
}

connection.listen((message) => {
  if (message.type === 'member') setMember(message.member);
  else if (message.type === 'site') setSite(message);
  else if (message.type === 'welcome') {
    batch(() => {
      setMember(message.member ?? null);
      setSite(message.site);
    });
  }
});
