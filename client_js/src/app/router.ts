import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { ROOT } from './root';
import { outdated } from './upgrade';

let visits = 0;

function locate() {
  return {
    parts: location.pathname.slice(ROOT.pathname.length).split('/'),
    /** Changes whenever the page should start afresh, which a new fragment alone doesn't ask. */
    key: `${visits} ${location.pathname}${location.search}`,
  };
}

/** The address, relative to the site's root. */
export const route = signal(locate());

export function navigate(path: string): void {
  const url = new URL(path, ROOT);
  history[url.href === location.href ? 'replaceState' : 'pushState'](null, '', url);
  visits++;
  // Between two pages, loading a newer version interrupts nothing.
  if (outdated.peek()) location.reload();
  else route.value = locate();
  scrollTo(0, 0);
}

export function setFragment(fragment: string): void {
  const url = new URL(location.href);
  url.hash = fragment;
  if (url.href !== location.href) history.replaceState(history.state, '', url);
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Parlour` : 'Parlour';
  }, [title]);
}

addEventListener('popstate', () => {
  route.value = locate();
});

addEventListener('click', (event) => {
  const link = event.target instanceof Element && event.target.closest('a');
  const modified = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target || link.download) return;
  if (!link.href.startsWith(ROOT.href) || link.href.startsWith(`${ROOT.href}api/`)) return;
  event.preventDefault();
  navigate(link.href);
});
