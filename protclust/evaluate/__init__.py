"""Scores clusterings against labels, as the two papers did."""

from protclust.evaluate.agreement import Agreement, ClanAgreement, agreements, clan_agreements, without_sweep
from protclust.evaluate.sweep import sweep_svg

__all__ = ["Agreement", "ClanAgreement", "agreements", "clan_agreements", "sweep_svg", "without_sweep"]
