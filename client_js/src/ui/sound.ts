import { stored } from './stored';

/** Pitch in Hz, start and length in seconds, loudness from 0 to 1. */
type Note = [pitch: number, start: number, length: number, loudness: number];

const SOUNDS = {
  /** A pebble in a wooden bowl. */
  stone: [
    [820, 0, 0.05, 0.5],
    [1930, 0, 0.025, 0.25],
  ],
  /** A piece set down on the board. */
  place: [
    [240, 0, 0.09, 0.9],
    [640, 0, 0.04, 0.4],
  ],
  /** A piece picked up or turned over. */
  tick: [[1400, 0, 0.025, 0.3]],
  capture: [
    [520, 0, 0.07, 0.6],
    [700, 0.06, 0.07, 0.6],
    [1040, 0.12, 0.16, 0.5],
  ],
  /** An extra turn, a match, a gain. */
  good: [
    [659, 0, 0.16, 0.4],
    [988, 0.09, 0.28, 0.4],
  ],
  refuse: [
    [190, 0, 0.12, 0.6],
    [150, 0.09, 0.16, 0.6],
  ],
  turn: [
    [587, 0, 0.3, 0.5],
    [880, 0.12, 0.5, 0.4],
  ],
  notice: [[784, 0, 0.25, 0.35]],
  hurry: [
    [988, 0, 0.08, 0.5],
    [988, 0.15, 0.08, 0.5],
  ],
  win: [
    [523, 0, 0.3, 0.4],
    [659, 0.12, 0.3, 0.4],
    [784, 0.24, 0.3, 0.4],
    [1047, 0.36, 0.7, 0.4],
  ],
  end: [
    [440, 0, 0.35, 0.4],
    [349, 0.2, 0.6, 0.4],
  ],
} satisfies Record<string, Note[]>;
const VOLUME = 0.22;
/** Milliseconds of silence before the audio is suspended: while it runs, it drains a battery. */
const IDLE = 3000;

export type Sound = keyof typeof SOUNDS;
export const soundOn = stored('sound', true);

let audio: AudioContext | undefined;
let sounding = 0;
let idle: ReturnType<typeof setTimeout> | undefined;

function toneEnded(): void {
  if (--sounding === 0) idle = setTimeout(() => audio?.suspend(), IDLE);
}

/** `pitch` multiplies the frequency, and `delay` is in seconds. */
export function playSound(sound: Sound, { pitch = 1, delay = 0 } = {}): void {
  // Before the first touch a browser holds sounds back, and would then play them all at once.
  if (!soundOn.peek() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  clearTimeout(idle);
  // Whatever the state, which still says "running" while a suspension is under way.
  void audio.resume();
  for (const [frequency, start, length, loudness] of SOUNDS[sound] as Note[]) {
    const at = audio.currentTime + delay + start;
    const tone = new OscillatorNode(audio, { frequency: frequency * pitch });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, at);
    envelope.gain.linearRampToValueAtTime(loudness * VOLUME, at + 0.003);
    envelope.gain.exponentialRampToValueAtTime(0.0005, at + length);
    tone.connect(envelope).connect(audio.destination);
    tone.onended = toneEnded;
    sounding++;
    tone.start(at);
    tone.stop(at + length);
  }
}
