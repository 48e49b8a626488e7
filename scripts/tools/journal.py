"""Reads journals as docs/formats.md describes them, sharing nothing with the program."""

import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

HEADER = struct.Struct("<4sHHQIIQQQII")
CONFIG, ROWS, TIER, POST = 1, 2, 4, 6
LAST_ROWS = (3, 7)
ShardId = tuple[int, int]  # The experiment's number, and the shard's within it.


@dataclass(frozen=True)
class Record:
    kind: int
    shard: ShardId
    sequence: int
    microseconds: int
    end: int  # Where the next record starts.


def records(log: Path) -> Iterator[Record]:
    """As far as the first that is torn or corrupt."""
    content = log.read_bytes()
    end = 0
    while len(header := content[end:end + HEADER.size]) == HEADER.size:
        *_, kind, _, experiment, sequence, shard, time, size, payload_sum, header_sum = (
            HEADER.unpack(header)
        )
        payload = content[end + HEADER.size:end + HEADER.size + size]
        if (zlib.crc32(header[:-4]), zlib.crc32(payload)) != (header_sum, payload_sum):
            return
        end += HEADER.size + size
        yield Record(kind, (experiment, shard), sequence, time, end)


def finished_shards(logs: Iterable[Path]) -> dict[ShardId, Record]:
    """Each with its last record."""
    rows = [record for log in logs for record in records(log) if record.kind in (ROWS, *LAST_ROWS)]
    held = defaultdict(set)
    for record in rows:
        held[record.shard].add(record.sequence)
    return {
        record.shard: record
        for record in rows
        if record.kind in LAST_ROWS and held[record.shard] >= set(range(record.sequence))
    }
