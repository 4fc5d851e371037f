package io.dorisgraph.internal.store;

import com.google.common.hash.Hashing;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.table.Positions;
import java.util.HexFormat;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells a database from its copies, which have its id and its commits. Adapters need that wherever
 * they keep something of a database outside it.
 *
 * @param name the database's id, and in a copy its fingerprint too
 * @param fingerprint differs between a database and any copy that was restored or lies elsewhere
 * @param isCopy whether it was restored, or is no longer where an adapter first found it
 */
public record DatabaseIdentity(String name, long fingerprint, boolean isCopy) {
  /** The hash of the first {@link Tables#location}. A restore puts a random number there. */
  public static final String POSITION = "identity/location";

  private static final Logger LOG = LoggerFactory.getLogger(DatabaseIdentity.class);

  public static DatabaseIdentity of(Tables tables) {
    long here = Hashing.sha256().hashUnencodedChars(tables.location()).asLong();
    long first =
        tables.whyReadOnly().isPresent() ? here : firstLocation(new Positions(tables), here);
    long fingerprint = Hashing.sha256().newHasher().putLong(first).putLong(here).hash().asLong();
    String id = tables.format().databaseId();
    return first == here
        ? new DatabaseIdentity(id, fingerprint, false)
        : new DatabaseIdentity(
            id + "-" + HexFormat.of().toHexDigits(fingerprint), fingerprint, true);
  }

  private static long firstLocation(Positions positions, long here) {
    Optional<Long> stored = positions.of(POSITION);
    if (stored.isEmpty()) {
      try {
        positions.set(POSITION, here);
      } catch (DorisGraphException e) {
        // A user of Doris who may only read must still be able to open the graph.
        LOG.debug("The database's location was not stored", e);
      }
    }
    return stored.orElse(here);
  }
}
