import { t } from '@lingui/core/macro';
import { loadGame } from '../../games/catalog';
import type { Download } from '../../games/module';
import { DownloadButton } from '../../ui/download-button';
import { useLoaded } from '../../ui/lazy';
import type { Record } from '../../wire/protocol';
import type { Tournament } from './follow';

/** A forfeit is no game, and other programs' formats can't tell one. */
async function inFormat({ write }: Download, list: Blob): Promise<string> {
  const records: Record[] = JSON.parse(await list.text());
  return records
    .filter(({ result }) => result?.reason !== 'aborted')
    .map((record) => write(record))
    .join('\n');
}

export function Downloads({ tournament }: { tournament: Tournament }) {
  const { name, system } = tournament;
  const { value: game } = useLoaded(() => loadGame(tournament.game));
  const route = `api/tournaments/${tournament.tournament}`;
  const stem = name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join('-') ?? tournament.tournament;
  return (
    <section class="tournament-card card stack" aria-labelledby="downloads">
      <h2 id="downloads">{t`Download`}</h2>
      <div class="tournament-downloads">
        <DownloadButton path={`${route}/standings.csv`} file={`${stem}.csv`}>
          {t`Standings (CSV)`}
        </DownloadButton>
        {(system === 'swiss' || system === 'round_robin') && (
          <DownloadButton path={`${route}/report.trf`} file={`${stem}.trf`}>
            {t`Report (TRF)`}
          </DownloadButton>
        )}
        <DownloadButton path={`${route}/games`} file={`${stem}.json`}>
          {t`Games (JSON)`}
        </DownloadButton>
        {game?.module.downloads
          ?.filter(({ extension }) => extension !== 'txt')
          .map((format) => (
            <DownloadButton
              key={format.extension}
              path={`${route}/games`}
              file={`${stem}.${format.extension}`}
              convert={(list) => inFormat(format, list)}
            >
              {t`Games (${{ format: format.label }})`}
            </DownloadButton>
          ))}
      </div>
    </section>
  );
}
