"""Ten phones for a shared game: `python -m bench.phone_clients LINK`.

Each takes a seat. For each change of the first row's points that has reached all ten, it prints the time and
the points. It is a process of its own, so that its work is not billed to the GM's keys.
"""

import asyncio
import sys
import time
from collections import Counter

import aiohttp
from msgspec import json

PHONES = 10


async def follow(client: aiohttp.ClientSession, link: str, place: int, reached: Counter[str]) -> None:
    async with client.ws_connect(f"{link}socket") as socket:
        await socket.send_json({"do": "hello"})
        shown, has_picked = "", False
        async for message in socket:
            parts = json.decode(message.data)
            if "beat" in parts:
                await socket.send_json({"do": "beat"})
            if "seat" in parts and not has_picked:
                has_picked = True
                await socket.send_json({"do": "sit", "name": parts["seat"]["choices"][place]["name"]})
            if "table" in parts and shown != (points := parts["table"]["rows"][0]["points"]["text"]):
                shown = points
                reached[points] += 1
                if reached[points] == PHONES:
                    print(time.perf_counter(), points, flush=True)


async def main(link: str) -> None:
    reached: Counter[str] = Counter()
    async with aiohttp.ClientSession() as client:
        await asyncio.gather(*(follow(client, link, place, reached) for place in range(PHONES)))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
