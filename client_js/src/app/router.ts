import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { stored } from '../ui/stored';
import { ROOT } from './root';
import { outdated } from './upgrade';
import { enterVisit, newVisit } from './visits';

/** Chat apps glue punctuation to a link, and a link that was read out comes back in capitals. */
const SHARED_LINK = /^([rt]\/[a-z\d]+)(?:[^a-z\d%]|%[a-f\d]{2})*$/i;
const GLUED_TO_FRAGMENT = /[^\w-]+$/;

/** Changes at each sign-out. The history's entries carry the one in which they were made. */
const era = stored('era', '');

function path(): string {
  return location.pathname.slice(ROOT.pathname.length);
}

/** Takes up the history's present entry. One that is new to the page is made part of `visit`. */
function arrive(visit = newVisit()) {
  const isDisowned = history.state?.visit && era.peek() && history.state.era !== era.peek();
  if (isDisowned) history.replaceState(null, '', ROOT);
  const url = new URL(location.href);
  const shared = path().match(SHARED_LINK)?.[1];
  if (shared) url.pathname = ROOT.pathname + shared.toLowerCase();
  url.hash = url.hash.replace(GLUED_TO_FRAGMENT, '');
  history.replaceState({ visit, era: era.peek(), ...history.state }, '', url);
  enterVisit(history.state.visit);
  return {
    parts: path().split('/'),
    /** Changes whenever the page should start afresh, which a new fragment alone doesn't ask. */
    key: history.state.visit as string,
  };
}

/** The address, relative to the site's root. */
export const route = signal(arrive());

/**
 * `state` goes into a new entry of the history, even where the address stays the same. Such an
 * entry shows more than its address tells, so a link to that address doesn't replace it either.
 */
export function navigate(to: string, state?: object): void {
  const url = new URL(to, ROOT);
  const isRepeat = url.href === location.href && !state && !history.state?.hasContent;
  if (isRepeat) history.replaceState(null, '', url);
  else history.pushState({ ...state, hasContent: !!state, from: path() }, '', url);
  // Between two pages, loading a newer version interrupts nothing.
  if (outdated.peek() && !state) location.reload();
  else route.value = arrive();
}

/** For what goes on after an `await`: the answer says whether this page is still the open one. */
export function rememberVisit(): () => boolean {
  const { key } = route.peek();
  return () => route.peek().key === key;
}

/** Opens `to` in place of this page, which Back then skips. */
export function redirect(to: string): void {
  history.replaceState(null, '', new URL(to, ROOT));
  route.value = arrive();
}

/** A page can't erase the history, but its other entries then lead to the home page, in every tab. */
export function disownHistory(): void {
  era.value = newVisit();
}

era.subscribe((now) => {
  if (now && now !== history.state?.era)
    history.replaceState({ visit: route.peek().key, era: now }, '');
});

/** Goes back to the page at `to` as it was left, if that led here. Otherwise it opens afresh. */
export function returnTo(to: string): void {
  if (history.state?.from === to) history.back();
  else navigate(to, {});
}

export function setFragment(fragment: string): void {
  const url = new URL(location.href);
  url.hash = fragment;
  if (url.href !== location.href) history.replaceState(history.state, '', url);
}

export const pageTitle = signal('');

export function useTitle(title: string): void {
  useEffect(() => {
    pageTitle.value = title;
  }, [title]);
}

addEventListener('popstate', () => {
  // A fragment that is typed into the address bar makes an entry without state.
  const { parts, key } = route.peek();
  route.value = arrive(parts.join('/') === path() ? key : undefined);
});

addEventListener('click', (event) => {
  const link = event.target instanceof Element && event.target.closest('a');
  const modified = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target || link.download) return;
  if (!link.href.startsWith(ROOT.href) || link.href.startsWith(`${ROOT.href}api/`)) return;
  event.preventDefault();
  if (link.rel === 'prev') returnTo(link.href.slice(ROOT.href.length));
  else navigate(link.href);
});
