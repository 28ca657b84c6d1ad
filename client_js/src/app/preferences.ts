import { signal } from '@preact/signals';
import { stored } from '../ui/stored';

export const theme = stored<'system' | 'light' | 'dark'>('theme', 'system');
theme.subscribe((value) => {
  document.documentElement.dataset.theme = value;
});

export const notifyOnTurn = stored('notify', false);

/** The browser's offer to install the page as an app, while it stands. */
export const installOffer = signal<{ prompt(): Promise<unknown> } | null>(null);
addEventListener('beforeinstallprompt', (event) => {
  installOffer.value = event as Event & { prompt(): Promise<unknown> };
});
