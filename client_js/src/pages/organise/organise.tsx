import { plural, t } from '@lingui/core/macro';
import { route, useTitle } from '../../app/router';
import { openReports } from '../../app/site';
import { formatNumber } from '../../i18n/formats';
import { LinkButton } from '../../ui/button';
import { rosterCards } from './given-cards';
import { Log } from './log';
import { Members } from './members';
import { Reports } from './reports';
import { Roster } from './roster';
import { SiteSettings } from './site-settings';
import '../lobby/listings.css';
import './organise.css';

export default function Organise() {
  const sections = [
    { id: 'reports', title: t`Reports`, Section: Reports },
    { id: 'members', title: t`Members`, Section: Members },
    { id: 'import', title: t({ message: 'Import', context: 'section' }), Section: Roster },
    { id: 'log', title: t({ message: 'Log', context: 'section' }), Section: Log },
    { id: 'site', title: t({ message: 'Site', context: 'section' }), Section: SiteSettings },
  ] as const;
  // A new fragment gives the route a new value.
  route.value;
  const { id, title, Section } =
    sections.find(({ id }) => location.hash === `#${id}`) ?? sections[0];
  useTitle(title);
  const count = rosterCards.value?.filter(({ code }) => code).length;
  return (
    <div class="page narrow stack organise">
      <h1>{t`Organise`}</h1>
      <nav class="organise-tabs" aria-label={t`Sections`}>
        {sections.map((section) => (
          <a
            key={section.id}
            href={`organise#${section.id}`}
            aria-current={section.id === id ? 'page' : undefined}
          >
            {section.title}
            {section.id === 'reports' && openReports.value > 0 && (
              <span class="tag alarming">{formatNumber(openReports.value)}</span>
            )}
          </a>
        ))}
      </nav>
      {!!count && id !== 'import' && (
        <div class="organise-note row">
          <p>
            {plural(count, {
              one: '# card is ready to print.',
              other: '# cards are ready to print.',
            })}
          </p>
          <LinkButton small href="organise#import">
            {t`Show the cards`}
          </LinkButton>
        </div>
      )}
      <section key={id} class="stack" aria-labelledby="organise-section">
        <h2 id="organise-section" class="sr-only">
          {title}
        </h2>
        <Section />
      </section>
    </div>
  );
}
