package io.dorisgraph.internal.cli;

import com.google.common.base.Ascii;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.admin.Checkup;
import io.dorisgraph.internal.admin.Finding;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.StoreSettings;
import io.dorisgraph.internal.value.Texts;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    description = "Check the server, the layout and a world's data. Fails if answers may be wrong.",
    footer = "  dorisgraph check --url \"jdbc:doris://fe1:9030/graph?user=ada\" --world prod")
final class CheckCommand extends GraphCommand {
  @Override
  void run(PrintWriter out, PrintWriter err) {
    StoreSettings settings = StoreSettings.of(options.commandSettings());
    List<Finding> findings;
    try (var unused = ProgressLine.waiting(err, "Checking");
        Store store = Store.open(settings)) {
      findings = Checkup.run(store, settings.defaultWorld());
    }
    try {
      findings.forEach(finding -> print(finding, out));
    } catch (Output.Closed e) {
      // The exit status is the verdict, however little of the report was read.
    }
    if (findings.stream().anyMatch(finding -> finding.severity() == Finding.Severity.PROBLEM)) {
      throw new DorisGraphException(
          ErrorCode.INVALID_INPUT,
          "the world " + Texts.quote(settings.world()) + " has problems; see their remedies");
    }
  }

  private static void print(Finding finding, PrintWriter out) {
    out.printf(
        "%-8s %s: %s%n",
        Ascii.toLowerCase(finding.severity().name()), finding.subject(), finding.text());
    if (!finding.remedy().isEmpty()) {
      out.println("         Remedy: " + finding.remedy());
    }
  }
}
