"""A page as a notebook shows it: in a frame of its own, or else as a still picture."""

import base64
from typing import Any

from markupsafe import Markup

FRAME_HEIGHT = 600  # as in `shell.js`

# A notebook that is not trusted drops the style and the frame, and so shows the picture.
OUTPUT = Markup(
    '<div class="dtree-output">'
    "<style>.dtree-output > img {{ display: none }}</style>"
    '<iframe title="{title}" sandbox="allow-scripts" height="{height}"'
    ' style="width: 100%; border: 0" srcdoc="{page}"></iframe>'
    '<img alt="{title}" style="max-width: 100%" src="data:image/svg+xml;base64,{picture}">'
    "</div>"
)


class Html(str):
    """A page's text. At the end of a notebook's cell, it is shown and not printed."""

    label: str  # for a reader that shows neither it nor its picture
    picture: str  # an SVG of its tree

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        picture = base64.b64encode(self.picture.encode()).decode()
        output = OUTPUT.format(
            title=self.label, height=FRAME_HEIGHT, page=str(self), picture=picture
        )
        return {"text/plain": self.label, "image/svg+xml": self.picture, "text/html": str(output)}
