"""A tab without the browser: it speaks Streamlit's protocol to a server on this computer."""

import asyncio
import json
import time
from functools import lru_cache
from urllib.parse import urljoin

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection

PATIENCE = 120  # seconds
MOST_CACHED = 10  # large messages, which the server need not send again
RERUN = ForwardMsg.FINISHED_EARLY_FOR_RERUN


@lru_cache(maxsize=64)
def count_frames(timeline: str) -> int:
    """A browser reads each timeline once, so a student should not slow the server by more."""
    return len(json.loads(timeline)["focus"])


class Student:
    """Each action returns the seconds until the server has finished its answer."""

    def __init__(self, address: str, socket: ClientConnection) -> None:
        self.address, self.socket, self.errors = address, socket, []
        self.page, self.session, self.elements, self.states = "", "", [], {}
        self.cache, self.used, self.frames, self.export_menu = {}, {}, {}, ""

    async def go_to(self, page: str, query: str = "") -> float:
        self.page, self.states = page, {}
        return await self.rerun(query)

    async def step(self, by: int) -> float:
        """Move the canvas through its steps, or its stops of α."""
        canvas = next(it for it in self.find("bidi_component") if "canvas_state" in it.id)
        data = json.loads(canvas.json or canvas.mixed.json)
        start, frames = data["start"], count_frames(data["timeline"])
        frame = (self.frames.get(start["revision"], start["frame"]) + by) % frames
        self.frames = {start["revision"]: frame}
        report = start | {"frame": frame, "selected": None}
        self.states[canvas.id] = WidgetState(
            id=canvas.id, json_value=json.dumps({"report": report})
        )
        return await self.rerun(fragment=self.fragment_of(canvas.id))

    async def choose(self, key: str, place: int) -> float:
        """Click a segment of the control whose key holds `key`."""
        group = next(it for it in self.find("button_group") if key in it.id)
        label = group.options[place % len(group.options)].content
        state = WidgetState(id=group.id, string_array_value={"data": [label]})
        return await self.rerun(once=state, fragment=self.fragment_of(group.id))

    async def click(self, key: str) -> None:
        """Click the button whose key holds `key`, if there is one."""
        for button in [it for it in self.find("button") if key in it.id][:1]:
            await self.rerun(once=WidgetState(id=button.id, trigger_value=True))

    async def export(self, *keys: str) -> float:
        """Open the Export menu, download the files with these keys, and close it.

        The seconds are those of opening the menu.
        """
        seconds = await self.show_export_menu(True)
        for key in keys:
            button = next(it for it in self.find("download_button") if it.id.endswith(key))
            request = {"request_id": key, "session_id": self.session}
            request["deferred_file"] = {"file_id": button.deferred_file_id}
            await self.socket.send(BackMsg(backend_operation_request=request).SerializeToString())
            answer = (await self.until("backend_operation_response")).backend_operation_response
            if answer.error_msg or not await asyncio.to_thread(self.get, answer.deferred_file.url):
                self.errors.append(f"{key} was not exported: {answer.error_msg}")
        await self.show_export_menu(False)
        return seconds

    async def show_export_menu(self, is_open: bool) -> float:
        self.states[self.export_menu] = WidgetState(id=self.export_menu, bool_value=is_open)
        return await self.rerun()

    def get(self, url: str) -> bytes:
        with requests.Session() as http:
            http.trust_env = False  # no proxy
            response = http.get(urljoin(self.address, url))
            response.raise_for_status()
            return response.content

    async def upload(self, name: str, raw: bytes) -> float:
        start, (box, *_) = time.perf_counter(), self.find("file_uploader")
        request = {"request_id": name, "file_names": [name], "session_id": self.session}
        await self.socket.send(BackMsg(file_urls_request=request).SerializeToString())
        (urls,) = (await self.until("file_urls_response")).file_urls_response.file_urls
        await asyncio.to_thread(self.put, urls.upload_url, name, raw)
        file = {"name": name, "size": len(raw), "file_id": urls.file_id, "file_urls": urls}
        value = {"uploaded_file_info": [file]}
        await self.rerun(once=WidgetState(id=box.id, file_uploader_state_value=value))
        if not any(name in html.body for html in self.find("html")):
            self.errors.append(f"{name} did not open")
        return time.perf_counter() - start

    def put(self, url: str, name: str, raw: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False  # no proxy
            token = http.get(f"{self.address}/_stcore/health").cookies["_streamlit_xsrf"]
            sent = {"files": {"file": (name, raw)}, "headers": {"X-Xsrftoken": token}}
            http.put(urljoin(self.address, url), **sent).raise_for_status()

    async def rerun(
        self, query: str = "", once: WidgetState | None = None, fragment: str = ""
    ) -> float:
        state = {
            "page_name": self.page,
            "query_string": query,
            "fragment_id": fragment,
            "widget_states": {"widgets": [*self.states.values(), *filter(None, [once])]},
            "cached_message_hashes": list(self.cache),
        }
        start, self.used = time.perf_counter(), {}
        self.elements = [pair for pair in self.elements if fragment and pair[0] != fragment]
        await self.socket.send(BackMsg(rerun_script=state).SerializeToString())
        while (await self.until("script_finished")).script_finished == RERUN:
            self.elements = []
        self.cache = self.cache | self.used if len(self.cache) < MOST_CACHED else self.used
        self.errors += [exception.message for exception in self.find("exception")]
        return time.perf_counter() - start

    async def until(self, kind: str) -> ForwardMsg:
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), PATIENCE))
            if message.ref_hash:
                message = self.cache[message.ref_hash]
            if message.metadata.cacheable:
                self.used[message.hash] = message
            if message.HasField("new_session"):
                self.session = message.new_session.initialize.session_id
            if message.delta.HasField("new_element"):
                self.elements.append((message.delta.fragment_id, message.delta.new_element))
            if message.delta.add_block.popover.id.endswith("-export"):
                self.export_menu = message.delta.add_block.popover.id
            if message.HasField(kind):
                return message

    def find(self, kind: str) -> list:
        return [getattr(element, kind) for _, element in self.elements if element.HasField(kind)]

    def fragment_of(self, widget: str) -> str:
        """The part of the page that a browser would run again for this widget."""
        contents = ((part, getattr(it, it.WhichOneof("type"))) for part, it in self.elements)
        return next(part for part, content in contents if getattr(content, "id", "") == widget)
