"""HTML for Jupyter, which strips inline SVG and frames from a notebook until it is trusted."""

import base64
import html


def image(svg: str, description: str) -> str:
    """A picture that shows, and plays, in any notebook."""
    data = base64.b64encode(svg.encode()).decode()
    return f'<img alt="{html.escape(description)}" src="data:image/svg+xml;base64,{data}">'


def frame(page: str) -> str:
    """A page behind a fold. A frame keeps its script and styles to itself."""
    return (
        "<details><summary>Play the plan, if this notebook is trusted</summary>"
        '<iframe title="The plan" sandbox="allow-scripts allow-forms" '
        f'style="width: 100%; height: 44rem; border: 0" srcdoc="{html.escape(page)}"></iframe>'
        "</details>"
    )
