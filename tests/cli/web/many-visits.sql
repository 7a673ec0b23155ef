-- Replaces a history's visits with 100,000 over the last 29 days: a half of p1
-- to p7, a quarter of 5,000 strangers, and a quarter undecided. None has a
-- picture.
DELETE FROM pictures;
DELETE FROM visits;
WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 100000)
INSERT INTO visits (id, camera, began, ended, status, name, reason, score, stranger)
SELECT n, iif(n % 3, 'door', 'garden'),
  (unixepoch() - (100000 - n) * 25) * 1000, (unixepoch() - (100000 - n) * 25 + 4) * 1000,
  iif(n % 2, 'known', iif(n % 4, 'unknown', 'undecided')),
  iif(n % 2, 'p' || (1 + n % 7), NULL), iif(n % 4, NULL, 'blurred'), 0.5,
  iif(n % 4 = 2, iif(n % 40 = 2, 77, 1 + n / 4 % 5000), NULL)
FROM numbers;
