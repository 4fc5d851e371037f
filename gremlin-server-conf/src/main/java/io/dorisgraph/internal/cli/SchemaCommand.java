package io.dorisgraph.internal.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "schema",
    description = "List the labels, with their counts, keys, types and ends.",
    footer = "  dorisgraph schema --data graph")
final class SchemaCommand extends RemoteCommand {

  @Mixin MappingOption mapping = new MappingOption();

  @Override
  void run(PrintWriter out, PrintWriter err) throws IOException {
    try (GraphHandle graph = connect();
        ProgressLine progress = ProgressLine.waiting(err, "Counting");
        ResultGrid grid = new ResultGrid(false)) {
      for (Map<String, ?> label : graph.g().<Map<String, ?>>call("dorisgraph.schema").toList()) {
        Object kind = label.get("kind");
        Object name = label.get("label");
        grid.add(row(kind, name, "", "", label.get("count")));
        for (Object item : label.get("ends") instanceof List<?> all ? all : List.of()) {
          Map<?, ?> ends = (Map<?, ?>) item;
          grid.add(
              row(kind, name, "", ends.get("from") + " -> " + ends.get("to"), ends.get("count")));
        }
        for (Map.Entry<?, ?> key : ((Map<?, ?>) requireNonNull(label.get("keys"))).entrySet()) {
          for (Map.Entry<?, ?> type : ((Map<?, ?>) key.getValue()).entrySet()) {
            grid.add(row(kind, name, key.getKey(), type.getKey(), type.getValue()));
          }
        }
      }
      progress.close();
      grid.print(out);
    }
  }

  private static Map<String, ?> row(@Nullable Object... cells) {
    List<String> names = List.of("kind", "label", "key", "type", "count");
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    for (int i = 0; i < cells.length; i++) {
      row.put(names.get(i), cells[i]);
    }
    return row;
  }
}
