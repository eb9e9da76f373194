"""Edges that code adds a call at a time, as in `g.add_edge("A", "B", 3)`. Nothing is run."""

from visualiser.files.forms.content import Content
from visualiser.files.forms.edge_list import edges_in
from visualiser.files.forms.form import Fit, Rank
from visualiser.files.forms.graph_facts import fit_of_records
from visualiser.files.forms.misfit import Misfit
from visualiser.files.graph.records import Records


def parse(content: Content) -> Fit:
    """What a class of one's own does with an edge cannot be told, so its direction is asked."""
    if not (content.variable and content.variable.is_calls):
        raise Misfit
    edges, says = edges_in(content.value), "Read the calls that add edges."
    records = Records(content.path, says, [], edges, states_direction=False)
    return fit_of_records(content, records, Rank.MARKED, ask=True)
