package io.dorisgraph.internal.admin;

import io.dorisgraph.internal.layout.doris.DorisTables;
import io.dorisgraph.internal.layout.doris.WriteAbility;
import io.dorisgraph.internal.search.SearchAbility;
import io.dorisgraph.internal.sql.connection.doris.DorisVersion;
import io.dorisgraph.internal.sql.dialect.Ability;
import io.dorisgraph.internal.sql.dialect.DorisAbilities;
import io.dorisgraph.internal.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reports which Doris this is, and what its probes have found. */
final class ServerCheck {
  private final List<Finding> findings = new ArrayList<>();

  /** The result of one probe, with what happens if it has failed. */
  private record Verdict(boolean holds, String behaviour, String otherwise) {}

  private ServerCheck() {}

  /** Takes the verdicts on writes, of which there are none before the first trial. */
  static List<Finding> run(Store store, DorisTables doris, Map<WriteAbility, Boolean> writes) {
    ServerCheck check = new ServerCheck();
    DorisVersion version = doris.version();
    check.findings.add(
        Finding.ok("server", "Doris " + version + (version.cloud() ? " in cloud mode" : "")));
    check.add("reads", reads(doris.abilities()));
    check.add(
        "writes",
        writes.entrySet().stream()
            .map(
                each ->
                    new Verdict(
                        each.getValue(), each.getKey().behaviour(), each.getKey().otherwise())));
    check.findings.addAll(ofSearch(store));
    return check.findings;
  }

  static List<Finding> ofSearch(Store store) {
    ServerCheck check = new ServerCheck();
    check.add(
        "search",
        SearchAbility.probe(store).entrySet().stream()
            .map(
                each ->
                    new Verdict(
                        each.getValue(), each.getKey().behaviour(), each.getKey().otherwise())));
    return check.findings;
  }

  private static Stream<Verdict> reads(DorisAbilities abilities) {
    return Stream.of(Ability.values())
        // It is asked for only in the place of ASSERT_TRUE.
        .filter(each -> each != Ability.JSON_PARSE_FAILS || !abilities.has(Ability.ASSERT_TRUE))
        .map(
            each ->
                new Verdict(
                    abilities.has(each),
                    each.behaviour()
                        + (abilities.has(each) ? "" : " (" + abilities.missing().get(each) + ")"),
                    each.otherwise()));
  }

  private void add(String purpose, Stream<Verdict> given) {
    List<Verdict> verdicts = given.toList();
    List<Verdict> failed = verdicts.stream().filter(verdict -> !verdict.holds).toList();
    if (!verdicts.isEmpty()) {
      findings.add(
          Finding.ok(
              "probes",
              "%s of %s for %s passed"
                  .formatted(verdicts.size() - failed.size(), verdicts.size(), purpose)));
    }
    for (Verdict verdict : failed) {
      findings.add(
          new Finding(
              Finding.Severity.WARNING,
              "probes",
              "it does not hold that %s, so %s".formatted(verdict.behaviour, verdict.otherwise),
              ""));
    }
  }
}
