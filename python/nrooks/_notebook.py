"""HTML for Jupyter, which strips inline SVG and frames from a notebook until it is trusted."""

import base64
import html


def image(svg: str, description: str) -> str:
    """Embeds `svg` as an image, which any notebook shows and animates."""
    data = base64.b64encode(svg.encode()).decode()
    return f'<img alt="{html.escape(description)}" src="data:image/svg+xml;base64,{data}">'


def text(report: str) -> str:
    """Shows `report` with its lines and spaces as they are. An empty report shows nothing."""
    return report and f"<pre>{html.escape(report)}</pre>"


def frame(page: str) -> str:
    """Wraps an HTML `page` in a collapsed section, in an iframe that isolates script and styles."""
    return (
        "<details><summary>Play the plan, if this notebook is trusted</summary>"
        '<iframe title="The plan" sandbox="allow-scripts allow-forms" '
        f'style="width: 100%; height: 44rem; border: 0" srcdoc="{html.escape(page)}"></iframe>'
        "</details>"
    )
