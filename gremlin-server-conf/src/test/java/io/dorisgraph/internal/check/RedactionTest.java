package io.dorisgraph.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.settings.StoreSettings;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          denied to user 'ada'@'laptop' for sales.entity_common | denied to user '#'@'#' for #.entity_common
          jdbc:doris://fe1:9030/sales has no table              | # has no table
          fe2.example.com is down, as is be3.example.com:9060   | # is down, as is #
          see http://10.0.0.7:8040/api/log?file=x; try again    | see #; try again
          (be-0.internal)[INTERNAL_ERROR] at 10.0.0.7           | (#)[INTERNAL_ERROR] at #
          send failed, host: be7, port: 8060                    | send failed, host: #, port: 8060
          Doris 4.1.4.1 has an adapter                          | Doris 4.1.4.1 has an adapter
          """)
  void hidesWhereTheDatabaseIsAndWhoUsesIt(String message, String shown) {
    StoreSettings settings =
        StoreSettings.of(
            new MapConfiguration(
                Map.of(DorisGraph.URL, "jdbc:doris://fe1,fe2.example.com/sales?user=ada")));
    assertThat(Redaction.of(settings).apply(message)).isEqualTo(shown.replace("#", "<hidden>"));
  }
}
