import { t } from '@lingui/core/macro';
import { LinkButton } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Switch } from '../../ui/fields';
import { ShareLink } from '../../ui/share';
import { BestTimes } from './best-times';
import { ownName, titleOf } from './layouts';
import { NewGame } from './notices';
import type { Props } from './picking';
import { lightMatches, shadeBlocked } from './preferences';

function linkTo({ view: { number, layout, places, tournament }, options }: Props): string {
  const name = !layout && (options.layout_name ?? ownName(places));
  const query = [
    `number=${number}&layout=${layout ?? JSON.stringify(places)}`,
    name && `name=${encodeURIComponent(name)}`,
    tournament && 'tournament=true',
  ];
  return new URL(`new/mahjong?${query.filter(Boolean).join('&')}`, document.baseURI).href;
}

/** The deal's link, the best times, and how tiles are shown. */
export default function About({ table, onClose }: { table: Props; onClose(): void }) {
  const { view, newGame } = table;
  const thenClose: Props['newGame'] = (options) => {
    onClose();
    newGame?.(options);
  };
  return (
    <Dialog title={titleOf(table)} onClose={onClose}>
      <div class="stack">
        {view.number === null ? (
          <p class="soft">{t`The game number stays secret until the end.`}</p>
        ) : (
          <div class="field">
            <span class="field-label">{t`Anyone with this link gets the same deal`}</span>
            <ShareLink label={t`Link to this deal`} link={linkTo(table)} qr={false} />
          </div>
        )}
        <BestTimes view={view} />
        <Switch
          label={t`Shade blocked tiles`}
          value={shadeBlocked.value}
          onChange={(value) => {
            shadeBlocked.value = value;
          }}
        />
        {!view.tournament && (
          <Switch
            label={t`Light up matches`}
            hint={t`Shows the free partners of the tile that you select.`}
            value={lightMatches.value}
            onChange={(value) => {
              lightMatches.value = value;
            }}
          />
        )}
        <div class="row dialog-actions">
          <LinkButton href="new/mahjong">{t`Other layouts`}</LinkButton>
          {newGame && <NewGame table={{ ...table, newGame: thenClose }} primary />}
        </div>
      </div>
    </Dialog>
  );
}
