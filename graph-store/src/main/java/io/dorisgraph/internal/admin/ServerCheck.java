package io.dorisgraph.internal.admin;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.layout.doris.DorisTables;
import io.dorisgraph.internal.layout.doris.WriteAbility;
import io.dorisgraph.internal.search.doris.SearchAbility;
import io.dorisgraph.internal.sql.connection.doris.DorisVersion;
import io.dorisgraph.internal.sql.dialect.Ability;
import io.dorisgraph.internal.sql.dialect.DorisAbilities;
import io.dorisgraph.internal.sql.dialect.ProbedAbility;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reports which Doris this is, and what its probes have found. */
final class ServerCheck {
  private ServerCheck() {}

  /** The results for writes are empty before the first write. */
  static List<Finding> run(
      DorisTables doris, Map<WriteAbility, Boolean> writes, Map<SearchAbility, Boolean> search) {
    DorisVersion version = doris.version();
    DorisAbilities abilities = doris.abilities();
    Map<Ability, Boolean> reads =
        new LinkedHashMap<>(Maps.toMap(List.of(Ability.values()), abilities::has));
    if (abilities.has(Ability.ASSERT_TRUE)) {
      // It is probed only as a fallback for ASSERT_TRUE.
      reads.remove(Ability.JSON_PARSE_FAILS);
    }
    return ImmutableList.<Finding>builder()
        .add(Finding.ok("server", "Doris " + version + (version.cloud() ? " in cloud mode" : "")))
        .addAll(report("reads", reads, abilities.missing()))
        .addAll(report("writes", writes, Map.of()))
        .addAll(report("search", search, Map.of()))
        .build();
  }

  /**
   * One line for how many probes passed, and a warning for each that failed.
   *
   * @param seen what a failed probe got, where that is known
   */
  static <A extends ProbedAbility> List<Finding> report(
      String purpose, Map<A, Boolean> results, Map<A, String> seen) {
    Set<A> failed = Maps.filterValues(results, holds -> !holds).keySet();
    List<Finding> findings = new ArrayList<>();
    if (!results.isEmpty()) {
      findings.add(
          Finding.ok(
              "probes",
              "%s of %s for %s passed"
                  .formatted(results.size() - failed.size(), results.size(), purpose)));
    }
    for (A ability : failed) {
      String detail = seen.containsKey(ability) ? " (" + seen.get(ability) + ")" : "";
      findings.add(
          new Finding(
              Finding.Severity.WARNING,
              "probes",
              "it does not hold that %s%s, so %s"
                  .formatted(ability.behaviour(), detail, ability.otherwise()),
              ""));
    }
    return findings;
  }
}
