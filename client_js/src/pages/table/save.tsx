import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import type { Game } from '../../games/catalog';
import type { Download } from '../../games/module';
import { Button, LinkButton } from '../../ui/button';
import { saveFile } from '../../ui/files';
import { Loading, lazy, useLoaded } from '../../ui/lazy';
import { ShareLink } from '../../ui/share';
import type { Record, Step } from '../../wire/protocol';

const GameForm = lazy(() => import('../new/game-form'));

const AS_JSON: Download = {
  get label() {
    return t`Record (JSON)`;
  },
  extension: 'json',
  write: (record) => `${JSON.stringify(record)}\n`,
};

export interface SaveProps {
  game: Game;
  names: string[];
  position: Step | null;
  /** The room's address. A game from a file has none. */
  link?: string;
  loadRecord(): Promise<Record>;
}

function fileName({ game, players = [] }: Record, extension: string): string {
  const words = [game, ...players].join(' ').match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${words.join('-').slice(0, 80)}.${extension}`;
}

export function Downloads({ game, record }: { game: Game; record: Record }) {
  return (
    <div class="field">
      <span class="field-label">{t`Download`}</span>
      <div class="row">
        {[AS_JSON, ...(game.module.downloads ?? [])].map(({ label, extension, write }) => (
          <Button
            key={label}
            icon="download"
            onClick={() => saveFile(fileName(record, extension), write(record))}
          >
            {label}
          </Button>
        ))}
      </div>
    </div>
  );
}

/** A form for a new room that starts from `position`. */
export function PlayOn({
  game,
  record,
  names,
  position,
}: Pick<SaveProps, 'game' | 'names'> & { record: Record; position: Step }) {
  const { format, options, rules, seats, seed } = record;
  const moves = record.moves.slice(0, position.ply);
  const from = {
    record: { format, game: game.id, options, rules, seats, seed, moves },
    sides: names.map((name, seat) => game.module.sides?.[seat]?.name ?? t`${name}’s`),
    toMove: position.to_move[0] ?? 0,
  };
  return <GameForm game={game} from={from} />;
}

export default function Save({ game, names, position, link, loadRecord }: SaveProps) {
  const ply = position?.ply ?? 0;
  // A game in play moves on while this is open.
  const { value: record, error } = useLoaded(loadRecord, ply);
  const [playOn, setPlayOn] = useState<{ record: Record; position: Step } | null>(null);
  if (playOn) return <PlayOn game={game} names={names} {...playOn} />;
  return (
    <div class="stack">
      {link && (
        <div class="field">
          <span class="field-label">{t`Link to this game`}</span>
          <ShareLink label={t`Link to this game`} link={link} />
        </div>
      )}
      {link && ply > 0 && (
        <div class="field">
          <span class="field-label">{t`Link to move ${ply}`}</span>
          <ShareLink label={t`Link to this move`} link={`${link}#${ply}`} qr={false} />
        </div>
      )}
      {link && (
        <LinkButton icon="screen" href={`${new URL(link).pathname}/wall`}>
          {t`Show it on a projector`}
        </LinkButton>
      )}
      {record ? (
        <>
          <Downloads game={game} record={record} />
          {record.withheld ? (
            <p class="soft small">
              {t`This game still has secrets, which its record leaves out. It can be opened and played on from once it is over. Until then, its link brings you back to it.`}
            </p>
          ) : position?.to_move.length ? (
            <Button icon="play" onClick={() => setPlayOn({ record, position })}>
              {ply
                ? t`Play on from move ${ply} in a new room`
                : t`Play on from the start in a new room`}
            </Button>
          ) : (
            ply > 0 && <p class="soft small">{t`Step back to any move to play on from there.`}</p>
          )}
        </>
      ) : (
        <Loading error={error} />
      )}
    </div>
  );
}
