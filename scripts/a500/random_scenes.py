"""Seeded random scenes. Each has a random screen with sprites and a blit, and a Copper list that
tries some of FEATURES at random places on random lines.

FS-UAE draws a line only once it is over, and a few kinds of write then change pixels that the beam
had passed. Those are tried only by a `reckless` maker; docs/chips.md lists them.
"""

import base64
import random
from collections.abc import Callable, Sequence

from rom import OFFSETS, Scene, words

LIST_AT, SPRITES_AT, SPRITE_LIST_BYTES = 0x1000, 0x8000, 0x200
NOISE_AT, NOISE_BYTES, SCRATCH_AT = 0x20000, 0x1400, 0x30000
NOISE = random.Random(0).randbytes(NOISE_BYTES)
HIRES, HAM, DUAL, INTERLACE = 0x8000, 0x800, 0x400, 4
SOURCES, USE_B, DESCENDING = 0xE00, 0x400, 2


class Maker(random.Random):
    """A scene in the making."""

    def start(self, reckless: bool) -> None:
        self.reckless = reckless
        self.hires, self.interlaced = self.random() < 0.25, self.random() < 0.15
        self.overscan = self.random() < 0.3
        self.line = 0x30
        self.list: list[int] = []
        self.writes: list[tuple[str, int]] = []
        self.memory = {NOISE_AT: NOISE}

    def move(self, name: str, value: int) -> None:
        self.list += OFFSETS[name], value & 0xFFFF

    def point(self, name: str, address: int) -> None:
        self.list += OFFSETS[name], address >> 16, OFFSETS[name] + 2, address & 0xFFFF

    def wait(self, earliest: int = 0, latest: int = 0xE2) -> None:
        self.list += self.line % 256 << 8 | self.randint(earliest, latest) | 1, 0xFFFE

    def flash(self) -> None:
        """Changes the commonest colours, to show when the Copper came here."""
        for index in 0, 1:
            self.colour(index)

    def colour(self, index: int) -> None:
        if self.bplcon0 & HAM and not self.reckless:
            index |= 16  # a sprite's, which HAM does not hold
        self.move(f"COLOR{index:02}", self.getrandbits(12))

    def noise(self) -> int:
        return NOISE_AT + 2 * self.randrange(0x100)

    def mode(self) -> int:
        planes = self.randint(1, 4 if self.hires else 6)
        kind = self.choice([0, 0, DUAL, HAM if planes > 4 else 0])
        return self.hires * HIRES | planes << 12 | kind | 0x200 | self.interlaced * INTERLACE

    def priorities(self) -> int:
        return self.getrandbits(1) << 6 | self.randint(0, 4) << 3 | self.randint(0, 4)

    def modulo(self) -> int:
        """One that moves on by only a few words, so that a little noise fills the screen."""
        return self.choice([0, 2, 4, 6]) - self.row_bytes

    def set_screen(self) -> None:
        first, last = (0x28, 0xD8) if self.overscan else (0x38, 0xD0)
        self.fetch_start = self.choice([first, first, first - 8, first + 4, first + 24])
        blocks = (last - self.fetch_start) // 8 - self.choice([0, 0, 0, 3])
        self.fetch_stop = self.fetch_start + 8 * blocks
        self.row_bytes = 2 * (blocks + 1) << self.hires
        self.window = (0x1D61, 0x37C5) if self.overscan else (0x2C81, 0x2CC1)
        inset = self.choice([0, 0, self.getrandbits(16) & 0x0F1F])
        self.bplcon0 = self.mode()
        self.writes += {
            "DIWSTRT": self.window[0] + inset,
            "DIWSTOP": self.window[1] - inset,
            "DDFSTRT": self.fetch_start,
            "DDFSTOP": self.fetch_stop,
            "BPLCON0": self.bplcon0,
            "BPLCON1": self.choice([0, self.getrandbits(8)]),
            "BPLCON2": self.priorities(),
            "BPL1MOD": self.modulo(),
            "BPL2MOD": self.modulo(),
        }.items()
        self.writes += [(f"COLOR{index:02}", self.getrandbits(12)) for index in range(32)]
        for plane in range(1, 7):
            self.point(f"BPL{plane}PT", self.noise())

    def set_sprites(self) -> None:
        for channel in range(8):
            address, entries = SPRITES_AT + channel * SPRITE_LIST_BYTES, b""
            line = self.randint(0x1E, 0x60)
            while line < 280 and len(entries) < SPRITE_LIST_BYTES - 0x60:
                x, end = self.randint(0x60, 0x1C0), line + self.randint(1, 20)
                high_bits = line >> 8 << 2 | end >> 8 << 1 | x & 1
                entries += words(
                    line << 8 | x >> 1, end << 8 | self.getrandbits(1) << 7 | high_bits
                )
                entries += self.randbytes(4 * (end - line))
                line = end + self.randint(1, 60)
            self.memory[address] = entries + words(0, 0)
            self.point(f"SPR{channel}PT", address)

    def blit(self, target: int) -> dict[str, int]:
        """The registers of a blit of noise to an address."""
        width, rows = self.randint(1, 12), self.randint(1, 8)
        style = self.choice([0, 0, 2, 0x0A, 0x12, 0x16])  # ascending, descending, or a fill
        control = self.getrandbits(16) & 0xF0FF | self.randint(1, 15) << 8
        b_shift = self.getrandbits(4) if control & USE_B else 0
        if not control & SOURCES and not self.reckless:
            style &= DESCENDING
        return {
            "BLTCON0": control,
            "BLTCON1": b_shift << 12 | style,
            **{name: self.getrandbits(16) for name in ("BLTAFWM", "BLTALWM", "BLTADAT", "BLTCDAT")},
            "BLTBDAT": self.choice([0, 0xFFFF]),
            **{f"BLT{channel}MOD": 2 * self.randint(0, 4) for channel in "ABCD"},
            **{f"BLT{channel}PT": NOISE_AT + 0x1000 + 2 * self.randrange(64) for channel in "ABC"},
            "BLTDPT": target,
            "BLTSIZE": rows << 6 | width,
        }


def colours(make: Maker) -> None:
    make.wait()
    for _ in range(make.randint(1, 30)):
        make.colour(make.choice([0, 1, make.randrange(32)]))


def waits(make: Maker) -> None:
    """WAITs that have passed or are masked, and SKIPs."""
    make.wait()
    for _ in range(make.randint(1, 4)):
        place = make.line % 256 << 8 | make.randrange(0xE0) | 1
        make.list += place, make.choice([0xFFFE, 0xFFFF, 0x80FE, 0xFF3E, 0x801F])
        make.flash()


def jumps(make: Maker) -> None:
    make.point("COP2LC", LIST_AT + 2 * len(make.list) + 20)
    make.wait()
    make.move("COPJMP2", 0)
    make.colour(0)  # which the jump passes over
    make.flash()


def scroll(make: Maker) -> None:
    for _ in range(make.randint(1, 2)):
        make.wait(0, 0xE2 if make.reckless else make.fetch_stop - 20)
        odd, even = make.choices(range(8), k=2) if make.reckless else make.sample(range(8), 2)
        make.move("BPLCON1", even << 4 | odd | make.getrandbits(8) & 0x88)


def pointers(make: Maker) -> None:
    make.wait()
    for plane in make.sample(range(1, 7), make.randint(1, 6)):
        make.point(f"BPL{plane}PT", make.noise())


def modulos(make: Maker) -> None:
    make.wait(make.choice([0, 0xC0]))
    make.move(make.choice(["BPL1MOD", "BPL2MOD"]), make.modulo())


def reload_pointers(make: Maker) -> None:
    """Puts right the pointers that a change to the fetch sent astray."""
    make.line += 1
    make.wait(0xDE, 0xDE)
    for plane in range(1, 7):
        make.point(f"BPL{plane}PT", make.noise())


def modes(make: Maker) -> None:
    """Any new mode between two lines; or, along one, fewer planes or other playfields."""
    old, new = make.bplcon0, make.mode()
    if make.reckless:
        make.wait()
    elif new >> 12 <= old >> 12 != 6 and not (old | new) & HAM and make.fetch_start % 8 == 0:
        make.wait(0, 0)
        make.move("BPLCON1", 0)
        make.wait()
    else:
        make.wait(0, 0x10)
    make.move("BPLCON0", new)
    make.bplcon0 = new
    reload_pointers(make)


def priorities(make: Maker) -> None:
    make.wait()
    make.move("BPLCON2", make.priorities())


def sprites(make: Maker) -> None:
    """Moves, refills or disarms a sprite along a line."""
    name, attach = f"SPR{make.randrange(8)}", make.getrandbits(1) << 7
    make.wait(0, 0)
    make.move(f"{name}CTL", attach)
    make.move(f"{name}DATA", make.getrandbits(16))
    places = range(0x40, 0xD0, 0x14) if make.reckless else range(make.fetch_start + 32, 0xD0, 0x30)
    for clock in places:
        part = make.choice(["", "DATA", "DATB", "CTL"])
        arms_late = part == "DATA" and not make.reckless
        make.wait(clock, clock + 4)
        make.move(f"{name}POS", clock + make.randint(20 if arms_late else 0, 24))
        if part:
            make.move(
                name + part, attach | make.getrandbits(1) if part == "CTL" else make.getrandbits(16)
            )


def window(make: Maker) -> None:
    make.wait()
    if make.getrandbits(1):
        make.move("DIWSTRT", make.window[0] + make.randrange(0x60))
    else:
        make.move("DIWSTOP", make.window[1] - make.randrange(0x60))


def fetch(make: Maker) -> None:
    """Another fetch for a line or two."""
    original = dict(make.writes)
    make.wait(0xDE, 0xDE)
    make.move("DDFSTRT", make.randrange(0x20, 0x70, 4))
    make.move("DDFSTOP", make.randrange(0x80, 0xD4, 4))
    reload_pointers(make)
    make.line += 1
    make.wait(0xDE, 0xDE)
    for name in ("DDFSTRT", "DDFSTOP"):
        make.move(name, original[name])


def dma(make: Maker) -> None:
    """Turns the planes' or the sprites' DMA off, and on again some lines later."""
    channel = make.choice([0x100, 0x20])
    latest = 0x10 if channel == 0x100 else 0xE2  # the model warns of a fetch that is broken off
    make.wait(0, latest)
    make.move("DMACON", channel)
    make.line += 2
    make.wait(0, latest)
    make.move("DMACON", 0x8000 | channel)
    reload_pointers(make)


def blits(make: Maker) -> None:
    """The Copper starts a blit, and waits for its end."""
    make.wait()
    for name, value in make.blit(SCRATCH_AT).items():
        (make.point if name.endswith("PT") else make.move)(name, value)
    make.list += 0x0001, 0x0000
    make.flash()
    make.line += 8


FEATURES: dict[str, Callable[[Maker], None]] = {
    feature.__name__: feature
    for feature in (
        *(colours, waits, jumps, scroll, pointers, modulos, modes),
        *(priorities, sprites, window, fetch, dma, blits),
    )
}


def make_scene(seed: int, features: Sequence[str] = (), reckless: bool = False) -> Scene:
    """A scene with the given features, or with four that follow from the seed."""
    make = Maker(seed)
    make.start(reckless)
    make.set_screen()
    make.set_sprites()
    features = features or make.sample(sorted(FEATURES), 4)
    while make.line < 290:
        line = make.line
        FEATURES[make.choice(features)](make)
        make.line += make.randint(3, 9)
        if line < 240 <= make.line:
            make.list += 0xFFDF, 0xFFFE
            make.line = 258
    make.memory[LIST_AT] = words(*make.list, 0xFFFF, 0xFFFE)
    make.writes += [("DMACON", 0x8240), *make.blit(make.noise() + 0x200).items()]
    make.writes += ("COPCON", 2), ("COP1LC", LIST_AT), ("DMACON", 0x83E0)
    return {
        "note": f"Seed {seed}: {', '.join(features)}",
        "overscan": make.overscan,
        "memory": [
            {"at": at, "base64": base64.b64encode(data).decode()}
            for at, data in make.memory.items()
        ],
        "writes": make.writes,
    }
