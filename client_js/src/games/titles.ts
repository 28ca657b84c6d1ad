import { t } from '@lingui/core/macro';

/** A built-in game's name. The server gives it only in English. */
export function titleOf(game: string): string | undefined {
  return {
    kalah: t`Kalah`,
    oware: t`Oware`,
    reversi: t`Reversi`,
    'nine-almonds': t`Nine Almonds`,
    'magic-square': t`Magic Square`,
    mahjong: t`Mahjong Solitaire`,
    lorenzo: t`Lorenzo il Magnifico`,
  }[game];
}
