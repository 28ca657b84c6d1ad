// The language that the page is in, and the pieces of its catalogue.
import { type MessageDescriptor, type Messages, setupI18n } from '@lingui/core';
import { computed, signal } from '@preact/signals';
import { directionOf, PSEUDO_LANGUAGE, regionalForm } from './codes';

export interface Language {
  code: string;
  direction: 'ltr' | 'rtl';
  /** For `Intl`. Digits are 0 to 9 in every language, as they are on boards and clocks. */
  locale: string;
  messages: Messages;
}

type Values = { [name: string]: unknown };

/** A piece that takes longer than this is given up, and its text stays English. */
const PATIENCE = 8000;

/** The pseudo-language takes Greek formats, so that English ones stand out in it. */
const FORMATS: { [code: string]: string } = { en: 'en-GB', [PSEUDO_LANGUAGE]: 'el' };

function describe(code: string, messages: Messages): Language {
  const locale = `${FORMATS[code] ?? code}-u-nu-latn`;
  return { code, direction: directionOf(code), locale, messages };
}

/**
 * Takes a new value whenever any wording changes. Every message reads it, so whatever shows one is
 * drawn again. A `useMemo` that makes text must list `language.value`.
 */
export const language = signal(describe('en', {}));

/** The languages that the browser asks for. */
export const browserLanguages = signal<readonly string[]>([]);

/** 3/4 is another day in America than in Britain, so dates follow the browser's region. */
export const dateLocale = computed(() => {
  const { locale } = language.value;
  const regional = regionalForm(locale, browserLanguages.value);
  return regional ? `${regional}-u-nu-latn` : locale;
});

/** Counts the times that some words could not be fetched, and stayed English. */
export const failedLoads = signal(0);

const lingui = setupI18n();
language.subscribe(({ code, locale, messages }) =>
  lingui.loadAndActivate({ locale: code, locales: [locale], messages }),
);

/** Puts a message that `msg` made into words. */
export function say(message: MessageDescriptor, values: Values = message.values ?? {}): string {
  const { direction } = language.value;
  // Lingui reads `\x41` as an escape even in a parameter, which may be somebody's name.
  const hidden = replacedIn(values, '\\', '\ufdd0');
  for (const [name, value] of Object.entries(hidden)) {
    // A bare minus sign would stand after its number. No count is negative, so plurals are safe.
    if (direction === 'rtl' && typeof value === 'number' && value < 0)
      hidden[name] = `\u200e${value}`;
  }
  return lingui._({ ...message, values: hidden }).replaceAll('\ufdd0', '\\');
}

export function replacedIn(values: Values, from: string, to: string): Values {
  const replaced = (value: unknown) =>
    typeof value === 'string' ? value.replaceAll(from, to) : value;
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, replaced(value)]));
}

/** What the macros call. */
export const i18n = { _: say };

const pieces = new Set<string>();
const fetched = new Map<string, Promise<Messages | null>>();
let wanted = 'en';
let loading = Promise.resolve();

function fetchPiece(piece: string, code: string): Promise<Messages | null> {
  const url = `assets/${piece}.${code}.json`;
  const messages =
    fetched.get(url) ??
    fetch(url, { signal: AbortSignal.timeout(PATIENCE) })
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .catch(() => {
        fetched.delete(url);
        return null;
      });
  fetched.set(url, messages);
  return messages;
}

async function load(code: string): Promise<void> {
  const count = pieces.size;
  const needed = code === 'en' ? [] : [...pieces];
  const loaded = await Promise.all(needed.map((piece) => fetchPiece(piece, code)));
  // A later call has more to load, or another language.
  if (code !== wanted || (code !== 'en' && count !== pieces.size)) return loading;
  language.value = describe(code, Object.assign({}, ...loaded));
  if (loaded.includes(null)) failedLoads.value++;
}

/** Changes every word at once, when they have all come. */
export function setLanguage(code: string): Promise<void> {
  wanted = code;
  loading = load(code);
  return loading;
}

/** The build makes each module that has messages call this, with the name of its chunk's piece. */
export function needPiece(piece: string): void {
  if (pieces.has(piece)) return;
  pieces.add(piece);
  if (wanted !== 'en') loading = load(wanted);
}

/** Waits for a lazy module's words too, so that it never shows in English first. */
export async function withWords<Module>(importing: Promise<Module>): Promise<Module> {
  const module = await importing;
  await loading;
  return module;
}
