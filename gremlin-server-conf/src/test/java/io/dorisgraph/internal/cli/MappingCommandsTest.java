package io.dorisgraph.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.server.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MappingCommandsTest {
  @TempDir Path folder;
  private String mapping;

  @BeforeEach
  void draft() throws IOException {
    Path shop = Files.createDirectory(folder.resolve("shop"));
    Files.writeString(shop.resolve("customers.csv"), "customer_id,name\n1,Ada\n2,Bo\n");
    Files.writeString(shop.resolve("orders.csv"), "order_id,customer_id\n10,1\n11,1\n12,3\n");
    mapping =
        Files.writeString(folder.resolve("shop.sql"), succeed("map", "suggest", shop.toString()))
            .toString();
  }

  @Test
  void readsTheFilesInPlace() {
    assertThat(
            succeed(
                "query",
                "--mapping",
                mapping,
                "--format",
                "jsonl",
                "g.V('customers:1').in('customer').count()"))
        .isEqualToIgnoringWhitespace("2");
    assertThat(
            succeed(
                "query",
                "--mapping",
                mapping,
                "--format",
                "csv",
                "MATCH (:orders)-->(c) RETURN c.name AS name, count(*) AS n"))
        .isEqualTo("name,n\nAda,2\n");
    assertThat(succeed("explain", "--mapping", mapping, "g.V().hasLabel('orders')"))
        .contains("orders.csv")
        .doesNotContain("customers.csv");
    assertThat(succeed("schema", "--mapping", mapping)).contains("orders -> customers");
    succeed("export", "--mapping", mapping, folder.resolve("out.jsonl").toString());
    assertThat(folder.resolve("out.jsonl")).content().hasLineCount(7);
  }

  @Test
  void checkListsWhatIsWrong() throws IOException {
    assertThat(succeed("check", "--mapping", mapping))
        .contains("not in 'customers': 1, such as '3'");
    Files.writeString(folder.resolve("shop/customers.csv"), "customer_id,name\n1,Ada\n1,Bo\n");

    Outcome outcome = Outcome.of("check", "--mapping", mapping);

    assertThat(outcome.status()).isOne();
    assertThat(outcome.lines("problem")).singleElement().asString().contains("keys that repeat");
  }

  @Test
  void loadCopiesAndRefreshes() throws IOException {
    String data = "--data=" + folder.resolve("data");
    assertThat(succeed("load", "--mapping", mapping, data))
        .contains("Loaded 5 vertices and 2 edges");
    Files.writeString(folder.resolve("shop/orders.csv"), "order_id,customer_id\n10,2\n12,3\n");

    assertThat(succeed("load", "--mapping", mapping, data, "--on-duplicate", "update"))
        .contains("Updated: 2 rows", "Removed: 2 rows");

    assertThat(succeed("query", data, "g.V('orders:10').out().values('name')")).contains("Bo");
  }

  @Test
  void aPlainLoadPointsToAMapping() {
    Outcome outcome =
        Outcome.of("load", "--data=" + folder.resolve("data"), folder.resolve("shop").toString());

    assertThat(outcome.err()).contains("dorisgraph map suggest");
  }

  @Test
  void optionsThatDoNotGoWithAMappingAreRefused() {
    assertThat(Outcome.of("load", "--mapping", mapping, "--id", "x").err())
        .contains("--id-column is for files");
    assertThat(Outcome.of("load", "--mapping", mapping, "a.csv").err()).contains("not both");
    assertThat(Outcome.of("query", "--mapping", mapping, "--remote", "localhost:1", "g.V()").err())
        .contains("--mapping cannot be used with --remote");
  }

  @Test
  void aServerServesItAndNoRequestNamesAFile() throws Exception {
    DorisGraph graph =
        DorisGraph.open(new MapConfiguration(new HashMap<>(Map.of(DorisGraph.MAPPING, mapping))));
    try (Served server = Served.start(graph, Map.of())) {
      assertThat(server.ask("g.V('orders:10').out().values('name')")).containsExactly("Ada");
      assertThat(server.ask("g.with('mapping', 'other.sql').V().count()")).containsExactly(5L);
      assertThat(server.ask("g.V().hasLabel(\"x' OR '1'='1\").count()")).containsExactly(0L);
    }
  }

  @CanIgnoreReturnValue
  private static String succeed(String... arguments) {
    Outcome outcome = Outcome.of(arguments);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome.out();
  }
}
