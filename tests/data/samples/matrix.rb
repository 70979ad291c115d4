Touching fields, a scale factor, and no letter before an exponent        TINY
             5             1             1             2             1
RRA                        4             6             5             0
(7I1)           (5I1)           (1P,3D9.2)          (3E9.2)
F                          1             0
1234446
21424
-2.00D+00 0.15+001      250
     70.0 3.00D+00
 1.00E+00
