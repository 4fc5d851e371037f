package io.dorisgraph.internal.sql.dialect;

/**
 * A behaviour of Doris that DorisGraph relies on. Each has a probe, and a fallback for a cluster
 * that fails it.
 */
public interface ProbedAbility {
  /** What Doris is expected to do, as a clause. */
  String behaviour();

  /** What happens on a cluster that does not, as a clause. */
  String otherwise();
}
