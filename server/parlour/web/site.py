"""What the sockets and the HTTP routes of one node share."""

from collections import Counter
from dataclasses import dataclass, field

from parlour.web.buffers import Buffers
from parlour.web.descriptors import Descriptors
from parlour.web.limits import Limits
from parlour.web.loop_batch import LoopBatch
from parlour.web.peers import Peers
from parlour.web.uploads import Uploads


@dataclass
class Site:
    limits: Limits
    peers: Peers
    draining: bool = False
    reading: LoopBatch = field(default_factory=LoopBatch)
    writing: LoopBatch = field(default_factory=LoopBatch)
    errors: Counter[str] = field(default_factory=Counter)
    """How many of each code have been sent."""
    descriptors: Descriptors = field(default_factory=Descriptors)
    uploads: Uploads = field(default_factory=Uploads)
    buffers: Buffers = field(init=False)

    def __post_init__(self) -> None:
        self.buffers = Buffers(per_address=self.limits.enabled)
