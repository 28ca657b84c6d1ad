// What is on a tile, as in "circle-5" or "wind-east", and what it is called.

import type { MessageDescriptor } from '@lingui/core';
import { msg, t } from '@lingui/core/macro';
import { say } from '../../i18n/language';

const UNSUITED: Record<string, MessageDescriptor> = {
  'wind-east': msg`east wind`,
  'wind-south': msg`south wind`,
  'wind-west': msg`west wind`,
  'wind-north': msg`north wind`,
  'dragon-red': msg`red dragon`,
  'dragon-green': msg`green dragon`,
  'dragon-white': msg`white dragon`,
  'flower-plum': msg`plum flower`,
  'flower-orchid': msg`orchid flower`,
  'flower-chrysanthemum': msg`chrysanthemum flower`,
  'flower-bamboo': msg`bamboo flower`,
  'season-spring': msg`spring season`,
  'season-summer': msg`summer season`,
  'season-autumn': msg`autumn season`,
  'season-winter': msg`winter season`,
};

/** Tiles match exactly when this is the same. */
export function groupOf(face: string): string {
  return /^(flower|season)-/.exec(face)?.[1] ?? face;
}

export function faceName(face: string): string {
  const [suit, rank = ''] = face.split('-');
  if (suit === 'circle') return t`${rank} of circles`;
  if (suit === 'bamboo') return t`${rank} of bamboo`;
  if (suit === 'character') return t`${rank} of characters`;
  const name = UNSUITED[face];
  return name ? say(name) : face;
}
