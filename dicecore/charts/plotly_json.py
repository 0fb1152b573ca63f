"""A chart in Plotly's JSON form, which is quick to build and to send."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from dicecore.charts.colours import CELL_INK, GREY, faded, ink_on, needs_outline
from dicecore.charts.kinds import (
    Axis,
    Band,
    Bars,
    Chart,
    Graph,
    Heatmap,
    Line,
    Lines,
    Plot,
    Series,
)
from dicecore.charts.ring import arrow_colour, ring_of

Json = dict[str, Any]


def figure(chart: Chart) -> Json:
    match chart:
        case Bars():
            traces, layout = [_bars(chart, one) for one in chart.series], _bars_layout(chart)
        case Lines():
            traces = [trace for band in chart.bands for trace in _band(band)]
            traces += map(_line, chart.series)
            layout = _plot_layout(chart)
        case Heatmap():
            traces, layout = list(_heatmap(chart)), _heatmap_layout(chart)
        case Graph():
            traces, layout = _graph(chart)
        case _:
            raise TypeError(chart)
    shared: Json = {
        "height": chart.height,
        "margin": {"l": 4, "r": 8, "t": 8, "b": 4},
        "showlegend": sum("name" in trace for trace in traces) > 1,
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        "hoverlabel": {"align": "left"},
    }
    if layout.get("barmode") == "stack":
        shared["legend"]["traceorder"] = "normal"
    return {"data": traces, "layout": shared | layout}


def titled_figure(chart: Chart, remarks: Sequence[str]) -> Any:
    """Plotly's own object, for use away from a page."""
    from plotly.graph_objects import Figure  # slow to load

    notes = _text("\n".join(filter(None, [chart.picture_note, *remarks])))
    title = {"text": _text(chart.title), "subtitle": {"text": notes}}
    return Figure(figure(chart)).update_layout(title=title, margin_t=80, height=400)


def _text(text: str, bold: bool = False) -> str:
    """Plotly reads a subset of HTML in every label."""
    safe = escape(text, quote=False).replace("\n", "<br>")
    return f"<b>{safe}</b>" if bold else safe


def _axis(axis: Axis, **more: Any) -> Json:
    # A fixed range lets a thumb scroll the page instead of dragging the chart.
    settings: Json = {"title": {"text": _text(axis.title)}, "fixedrange": True, "automargin": True}
    if axis.only:
        settings["type"] = "category"
    elif axis.unit != "number":
        settings["tickformat"] = "~%" if axis.unit == "percent" else ",d"
    if axis.span:
        settings["range"] = list(axis.span)
    if axis.from_zero:
        settings["rangemode"] = "tozero"
    if axis.ticks is not None:
        settings["tickvals"] = list(axis.ticks)
        settings["ticktext"] = list(map(_text, axis.ticks.values()))
    return settings | more


def _points(series: Series) -> Json:
    trace: Json = {
        "x": [point.x for point in series.points],
        "y": [point.y for point in series.points],
        "hoverinfo": "skip",
    }
    if series.name:
        trace["name"] = _text(series.name)
    if any(point.hover for point in series.points):
        trace |= {"hovertext": [_text(p.hover) for p in series.points], "hoverinfo": "text"}
    return trace


def _plot_layout(chart: Plot) -> Json:
    layout = {"xaxis": _axis(chart.x, zeroline=False), "yaxis": _axis(chart.y), "hovermode": "x"}
    if not chart.mark:
        return layout
    x, points = chart.mark.x, chart.series[0].points
    middle = len(chart.x.only) / 2 if chart.x.only else (points[0].x + points[-1].x) / 2
    stroke = {"color": GREY, "width": 2, "dash": "dash"}
    line = {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": stroke}
    label = {
        "text": _text(chart.mark.label, bold=True),
        "xanchor": "right" if x > middle else "left",
        "x": x,
        "y": 1,
        "yref": "paper",
        "showarrow": False,
        "borderpad": 5,
    }
    return layout | {"shapes": [line], "annotations": [label]}


def _bars(chart: Bars, series: Series) -> Json:
    colours = [point.colour or series.colour for point in series.points]
    outline = {"color": GREY, "width": chart.outline or int(needs_outline(series.colour))}
    fill = colours if any(point.colour for point in series.points) else series.colour
    trace: Json = _points(series) | {"type": "bar", "marker": {"color": fill, "line": outline}}
    if chart.lying:
        trace |= {"orientation": "h", "x": trace["y"], "y": trace["x"]}
    if any(point.printed for point in series.points):
        trace["text"] = [_text(point.printed) for point in series.points]
        trace["insidetextfont"] = {"color": list(map(ink_on, colours))}
    if chart.printed_beyond:
        trace |= {"textposition": "outside", "cliponaxis": False}
    elif chart.stacked:
        trace["textposition"] = "inside"
        if not chart.lying:
            trace |= {"insidetextanchor": "middle", "textangle": 0}
    return trace


def _bars_layout(chart: Bars) -> Json:
    mode = "stack" if chart.stacked else "group" if chart.side_by_side else "overlay"
    layout: Json = {"barmode": mode, "bargap": chart.gap}
    if chart.lying:
        return layout | {"xaxis": _axis(chart.y), "yaxis": _axis(chart.x, autorange="reversed")}
    if chart.stacked:
        layout["uniformtext"] = {"mode": "hide", "minsize": 10}
    return layout | _plot_layout(chart)


def _line(line: Line) -> Json:
    drawn = [mode for mode, size in (("lines", line.width), ("markers", line.dots)) if size]
    trace: Json = _points(line) | {
        "type": "scatter",
        "mode": "+".join(drawn),
        "line": {"color": line.colour, "dash": line.dash, "width": line.width},
        "marker": {"color": line.colour, "size": line.dots},
    }
    if line.starred:
        trace["marker"] |= {"symbol": "star", "line": {"color": "#000", "width": 1.5}}
    if line.filled:
        trace |= {"fill": "tozeroy", "fillcolor": faded(line.colour, 0.16)}
    return trace


def _band(band: Band) -> list[Json]:
    plain = {"type": "scatter", "mode": "lines", "hoverinfo": "skip"}
    if band.stroke:
        strokes = {
            "x": [value for x, _, _ in band.spans for value in (x, x, None)],
            "y": [value for _, low, high in band.spans for value in (low, high, None)],
            "line": {"color": band.colour, "width": band.stroke},
        }
        return [plain | strokes]
    xs, lows, highs = map(list, zip(*band.spans, strict=True))
    edge = plain | {"x": xs, "line": {"width": 0}}
    fill = {"name": _text(band.name), "fill": "tonexty", "fillcolor": band.colour}
    return [edge | {"y": lows, "showlegend": False}, edge | {"y": highs} | fill]


def _markers(spots: Sequence[tuple[float, float]], **marker: Any) -> Json:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [x for x, _ in spots],
        "y": [y for _, y in spots],
        "marker": {"color": CELL_INK, "line": {"width": 0}} | marker,
        "hoverinfo": "skip",
    }


def _heatmap(chart: Heatmap) -> Iterator[Json]:
    low, high, colours = chart.scale
    trace: Json = {
        "type": "heatmap",
        "x": chart.columns.edges,
        "y": chart.rows.edges,
        "z": chart.shades,
        "zmin": low,
        "zmax": high,
        "colorscale": [[i / (len(colours) - 1), colour] for i, colour in enumerate(colours)],
        "showscale": bool(chart.key),
        "xgap": chart.gap,
        "ygap": chart.gap,
        "hoverongaps": False,
    }
    if chart.key:
        ticks = {"tickvals": list(chart.key), "ticktext": list(map(_text, chart.key.values()))}
        trace["colorbar"] = ticks | {"thickness": 10, "xpad": 2}
    if chart.hovers:
        trace["hovertext"] = [list(map(_text, row)) for row in chart.hovers]
        trace["hoverinfo"] = "text"
    else:
        trace["hovertemplate"] = "%{z}".join(map(_text, chart.around_shade)) + "<extra></extra>"
    if chart.printed:
        trace["text"] = [
            [_text(text, (r, c) in chart.bold) for c, text in enumerate(row)]
            for r, row in enumerate(chart.printed)
        ]
        trace |= {"texttemplate": "%{text}", "textfont": {"color": CELL_INK}}
    yield trace
    if chart.dotted:
        yield _markers(list(map(chart.spot, chart.dotted)), size=4 if chart.gap else 2)
    if chart.cornered:
        corners = [chart.spot(place, 0.2, 0.2) for place in chart.cornered]
        yield _markers(corners, symbol="triangle-nw", size=chart.corner_size)
    yield from map(_line, chart.lines)


def _heatmap_layout(chart: Heatmap) -> Json:
    across, down = (_axis(axis, showgrid=False, zeroline=False) for axis in chart.axes)
    if not chart.upward:
        across["side"] = "top"
        down["range"].reverse()
    layout: Json = {"xaxis": across, "yaxis": down, "hovermode": "closest"}
    if chart.framed:
        x0, y0 = chart.spot(chart.framed, 0.04, 0.05)
        x1, y1 = chart.spot(chart.framed, 0.96, 0.95)
        stroke = {"color": CELL_INK, "width": 3}
        layout["shapes"] = [
            {"type": "rect", "x0": x0, "x1": x1, "y0": y0, "y1": y1, "line": stroke}
        ]
    return layout


def _graph(chart: Graph) -> tuple[list[Json], Json]:
    ring, traces = ring_of(chart), []
    looks = {a: (a.thick, a.dotted, arrow_colour(chart, a)) for a in chart.arrows}
    for thick, dotted, colour in sorted(set(looks.values())):
        alike = [a for a in chart.arrows if looks[a] == (thick, dotted, colour)]
        width, head = ring.sizes.thick if thick else ring.sizes.thin
        x, y = (
            [v for a in alike for v in (ring.spots[a.start][i], ring.spots[a.end][i], None)]
            for i in (0, 1)
        )
        heads = {"symbol": "arrow", "angleref": "previous", "standoff": ring.sizes.node / 2}
        stroke = {"color": colour, "width": width, "dash": "dot" if dotted else "solid"}
        traces.append(
            _markers([], color=colour, opacity=1, size=[0, head, 0] * len(alike), **heads)
            | {"mode": "lines+markers", "x": x, "y": y, "line": stroke}
        )
    colours, outline = list(chart.nodes.values()), {"color": GREY, "width": 1}
    spots = list(ring.spots.values())
    traces.append(
        _markers(spots, size=ring.sizes.node, color=colours, opacity=1, line=outline)
        | {
            "mode": "markers" if ring.beside else "markers+text",
            "text": [_text(name, bold=True) for name in chart.nodes],
            "textfont": {"color": list(map(ink_on, colours))},
            "hoverinfo": "text",
        }
    )
    if ring.beside:
        names = {"mode": "text", "text": [_text(name) for _, name in ring.beside]}
        font = {"textfont": {"size": ring.small_type} if ring.small_type else {}}
        traces.append(_markers([spot for spot, _ in ring.beside]) | names | font)
    span = [-ring.reach, ring.reach]
    hidden = {"visible": False, "range": span, "fixedrange": True, "constrain": "domain"}
    names_in_order = list(chart.nodes)
    arrows = [[names_in_order.index(end) for end in (a.start, a.end)] for a in chart.arrows]
    meta = {"spots": spots, "arrows": arrows}  # for a script to find the arrow that was tapped
    return traces, {"xaxis": hidden, "yaxis": hidden | {"scaleanchor": "x"}, "meta": meta}
