"""Turns scenes into a ROM for an A500, so that no Kickstart is needed.

The ROM takes its scenes in turn. It shows a blank screen of MARKER while it loads one, and starts
it when a byte comes down the serial line. It sends a byte back once the picture is steady, and goes
on to the next scene at the next byte.

A scene is one frame, so its registers are written afresh in each vertical blank. The Copper then
starts at about line 15, and not 0.
"""

import base64
import re
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

Scene = dict[str, Any]

MARKER = 0x5A3
ROM_AT, ROM_BYTES, CODE_OFFSET = 0xF80000, 0x80000, 0xD2
CHIP_BYTES = 0x80000
SETTLING_FRAMES = 6

HEADER = Path(__file__).parents[2] / "sim/amiga/registers.h"
NAMED = {
    name: int(offset, 16) for name, offset in re.findall(r"PF_(\w+) = 0x(\w+)", HEADER.read_text())
}
OFFSETS = (
    NAMED
    | {f"COLOR{n:02}": NAMED["COLOR00"] + 2 * n for n in range(32)}
    | {f"BPL{n + 1}PT": NAMED["BPL1PT"] + 4 * n for n in range(6)}
    | {f"BPL{n + 1}DAT": NAMED["BPL1DAT"] + 2 * n for n in range(6)}
    | {f"SPR{n}PT": NAMED["SPR0PT"] + 4 * n for n in range(8)}
    | {
        f"SPR{n}{part}": NAMED[f"SPR0{part}"] + 8 * n
        for n in range(8)
        for part in ("POS", "CTL", "DATA", "DATB")
    }
)
VPOSR, SERDATR, VPOSW, SERDAT, SERPER, INTENA, INTREQ = 0x04, 0x18, 0x2A, 0x30, 0x32, 0x9A, 0x9C
DMACON, BLTSIZE = OFFSETS["DMACON"], OFFSETS["BLTSIZE"]
BLITTER = range(OFFSETS["BLTCON0"], OFFSETS["COP1LC"])
CLEARED = [
    *(OFFSETS[name] for name in ("COPCON", "BPLCON0", "BPLCON1", "BPLCON2", "BPL1MOD", "BPL2MOD")),
    *range(OFFSETS["BPL1PT"], OFFSETS["BPL6PT"] + 4, 2),
    *range(OFFSETS["BPL2DAT"], OFFSETS["BPL6DAT"] + 2, 2),
    *range(OFFSETS["SPR0PT"], OFFSETS["SPR0POS"], 2),
    *(OFFSETS[f"SPR{n}{part}"] for n in range(8) for part in ("DATA", "DATB", "POS", "CTL")),
    *range(OFFSETS["COLOR00"], OFFSETS["REGISTERS_END"], 2),
]


def number(value: int | str) -> int:
    if isinstance(value, int):
        return value
    return int(value.replace("$", "0x").replace("%", "0b"), 0)


def words(*values: int) -> bytes:
    return struct.pack(f">{len(values)}H", *(value & 0xFFFF for value in values))


def blocks(scene: Scene) -> Iterator[tuple[int, bytes]]:
    for block in scene.get("memory", []):
        if "words" in block:
            yield number(block["at"]), words(*map(number, block["words"]))
        else:
            yield number(block["at"]), base64.b64decode(block["base64"])


def writes(scene: Scene) -> Iterator[tuple[int, int]]:
    """Each write as an offset and a word."""
    for name, spelt in scene.get("writes", []):
        value = number(spelt)
        if name.endswith(("PT", "LC")):
            yield OFFSETS[name], value >> 16
            yield OFFSETS[name] + 2, value
        elif name.endswith(("PTH", "PTL", "LCH", "LCL")):
            yield OFFSETS[name[:-1]] + 2 * name.endswith("L"), value
        else:
            yield OFFSETS[name], value


# 68000 code. A5 points at the chips' registers.


def write(offset: int, value: int) -> bytes:
    return words(0x3B7C, value, offset)  # move.w #value, offset(a5)


def with_long(opcode: int, value: int) -> bytes:
    return words(opcode, value >> 16, value)


def back(branch: int, body: bytes) -> bytes:
    """A loop that ends with a branch to its start."""
    return body + words(branch, -len(body) - 2)


def test_bit(offset: int, bit: int) -> bytes:
    return words(0x082D, bit - 8, offset)  # btst #bit, offset(a5), in a register's high byte


BEQ, BNE, BMI, DBRA_D0 = 0x6700, 0x6600, 0x6B00, 0x51C8
BYTE_CAME, TAKE_BYTE = test_bit(SERDATR, 14), write(INTREQ, 0x0800)
AWAIT_BLIT = test_bit(OFFSETS["DMACONR"], 14) + back(BNE, test_bit(OFFSETS["DMACONR"], 14))
# CIA A counts frames, and reading it takes no slot from the chips: move.b TOD, d1; cmp.b TOD, d1.
AWAIT_FRAME = with_long(0x1239, 0xBFE801) + back(BEQ, with_long(0xB239, 0xBFE801))
AWAIT_LONG_FRAME = back(BEQ, AWAIT_FRAME + test_bit(VPOSR, 15))


def start_up() -> bytes:
    def write_cia(address: int, value: int) -> bytes:
        return words(0x13FC, value, address >> 16, address)  # move.b #value, address

    chip_ram_at_0 = write_cia(0xBFE201, 3) + write_cia(0xBFE001, 2)
    count_frames = write_cia(0xBFE801, 0)
    point_a5 = with_long(0x4BF9, 0xDFF000)
    return chip_ram_at_0 + count_frames + point_a5 + write(INTENA, 0x7FFF) + write(SERPER, 30)


def clear_memory() -> bytes:
    zero_d1_to_d4 = words(0x7200, 0x7400, 0x7600, 0x7800)
    from_top = with_long(0x43F9, CHIP_BYTES) + words(0x303C, CHIP_BYTES // 64 - 1)  # a1; d0
    return zero_d1_to_d4 + from_top + back(DBRA_D0, words(0x48E1, 0x7800) * 4)  # movem to -(a1)


def copy(source: int, target: int, size: int) -> bytes:
    whole = (source | target | size) % 2 == 0
    count, move = (size // 2, 0x32D8) if whole else (size, 0x12D8)  # (a0)+ to (a1)+
    registers = with_long(0x41F9, source) + with_long(0x43F9, target) + with_long(0x203C, count)
    return registers + back(BNE, words(move, 0x5380)) if size else b""  # subq.l #1, d0


def play(scene: Scene, stored: dict[bytes, int]) -> bytes:
    code = write(DMACON, 0x7FFF) + write(OFFSETS["BPLCON0"], 0) + write(OFFSETS["COLOR00"], MARKER)
    code += AWAIT_FRAME + write(VPOSW, 0x8000) + clear_memory()
    code += b"".join(copy(stored[data], at, len(data)) for at, data in blocks(scene))
    code += write(DMACON, 0x8240) + AWAIT_BLIT
    frame = AWAIT_LONG_FRAME + write(DMACON, 0x7FFF) + b"".join(write(at, 0) for at in CLEARED)
    last_blit = {at: value for at, value in writes(scene) if at in BLITTER and at != BLTSIZE}
    frame += b"".join(write(at, value) for at, value in last_blit.items())
    for offset, value in writes(scene):
        if offset in BLITTER:
            code += write(offset, value) + (AWAIT_BLIT if offset == BLTSIZE else b"")
        else:
            frame += write(offset, value)
        if offset == OFFSETS["COP1LC"] + 2:
            frame += write(OFFSETS["COPJMP1"], 0)
    # moveq #n, d7 before the frames, and in each: subq.l #1, d7; bne past the answer.
    answer_once = words(0x5387, 0x6606) + write(SERDAT, 0x121)
    code += back(BEQ, BYTE_CAME) + TAKE_BYTE + words(0x7E00 | SETTLING_FRAMES)
    return code + back(BEQ, frame + answer_once + BYTE_CAME) + TAKE_BYTE


def build(scenes: Sequence[Scene]) -> tuple[bytes, int]:
    """A ROM of as many of the scenes as fit, from the first, and their count."""
    head = (words(0x1114) + with_long(0x4EF9, ROM_AT + CODE_OFFSET)).ljust(CODE_OFFSET, b"\0")
    code, data, stored, count = head + start_up(), bytes(16), dict[bytes, int](), 0
    for scene in scenes:
        more_data = data
        for _, block in blocks(scene):
            if block not in stored:
                more_data = block + bytes(len(block) % 2) + more_data
                stored[block] = ROM_AT + ROM_BYTES - len(more_data)
        more_code = code + play(scene, stored)
        if len(more_code) + 2 + len(more_data) > ROM_BYTES:
            break
        code, data, count = more_code, more_data, count + 1
    if not count:
        raise ValueError("the scene does not fit in a ROM of 512 KB")
    return (code + words(0x60FE)).ljust(ROM_BYTES - len(data), b"\0") + data, count  # bra itself
