package io.dorisgraph.internal.sql.dialect;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import java.util.Map;

/**
 * What the probes have found out about one cluster.
 *
 * @param missing each ability that it lacks, with what its probe got
 * @param typeNames for each name that VARIANT_TYPE has there for a type, the one that it usually
 *     has
 */
public record DorisAbilities(Map<Ability, String> missing, Map<String, String> typeNames) {
  public static final DorisAbilities ALL = new DorisAbilities(Map.of(), Map.of());

  public boolean has(Ability ability) {
    return !missing.containsKey(ability);
  }

  /** Says that an ability is missing, in a clause. */
  public String describeLack(Ability ability) {
    return "on this Doris it does not hold that %s (%s)"
        .formatted(ability.behaviour(), missing.get(ability));
  }

  /** Refuses to write SQL that would rest on a missing ability. */
  void require(Ability ability) {
    if (!has(ability)) {
      throw new DorisGraphException(ErrorCode.ENGINE_ERROR, describeLack(ability));
    }
  }
}
