from collections.abc import Callable

from parlour.features.site.settings import Admission, SiteFrame, SiteKind, SiteSettings
from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.web.feature import Feature

DEFAULTS = SiteSettings()


class ThisSite(Feature, Watcher[SiteSettings]):
    messages = (SiteFrame,)

    def __init__(self, records: Records, topics: Topics, admission: Admission) -> None:
        self.members_only = admission.members_only
        self.when_changed: list[Callable[[SiteFrame], None]] = []
        records.declare(kind := SiteKind(), self)
        self._record, self._topics = records.get(kind, "settings"), topics
        self._is_loaded = False

    def start(self) -> None:
        self._topics.track(self._record)

    async def settings(self) -> SiteSettings:
        """As the store has them."""
        settings = await self._record.refresh()
        self._is_loaded = True
        return settings or DEFAULTS

    async def change(self, decide: Callable[[SiteSettings], SiteSettings]) -> None:
        await self._record.change(lambda old: decide(old or DEFAULTS))

    async def frame(self) -> SiteFrame:
        """From the cache, so a change on another node may be a moment late."""
        if not self._is_loaded:
            await self.settings()
        return self._frame()

    def _frame(self) -> SiteFrame:
        now = self._record.value or DEFAULTS
        registration = now.registration and not self.members_only
        return SiteFrame(now.name, self.members_only, registration, now.chat)

    def changed(
        self, record: CachedRecord[SiteSettings], old: SiteSettings | None, *, ours: bool
    ) -> None:
        for listener in self.when_changed:
            listener(self._frame())
